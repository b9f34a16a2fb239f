// Where labels go, so that they stay readable when boxes nest. All sizes are in pixels.

const ruler = document.createElement("canvas").getContext("2d");
const LONGEST_LABEL = 28;

function measureLabel(label, font, size) {
  const letters = [...label];
  const text = letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : label;
  ruler.font = `600 ${size}px ${font}`;
  return { text, width: ruler.measureText(text).width + size * 0.8, height: size * 1.45 };
}

const overlap = (a, b) =>
  Math.max(0, Math.min(a[0] + a[2], b[0] + b[2]) - Math.max(a[0], b[0])) *
  Math.max(0, Math.min(a[1] + a[3], b[1] + b[3]) - Math.max(a[1], b[1]));

/**
 * A place for each label, as [x, y, w, h]: the first spot on its box's edge that is free, else the least covered.
 * Earlier labels choose first, so a new box never moves them. A label keeps off small boxes, which it would hide.
 */
function placeLabels(items, bounds, taken = []) {
  taken = [...taken];
  const small = items.filter(({ box, width, height }) => box[2] * box[3] < 3 * width * height).map(({ box }) => box);
  return items.map(({ box, width, height }) => {
    const [x, y, w, h] = box;
    const [right, bottom] = [x + w - width, y + h - height];
    const inside = [[x, y], [right, y], [x, bottom], [right, bottom], [(x + right) / 2, y], [(x + right) / 2, bottom]];
    for (let down = y + height; down < bottom; down += height) inside.push([x, down], [right, down]);
    const outside = [[x, y - height], [x, y + h], [x + w, y], [x - width, y], [right, y - height], [right, y + h]];
    const spots = w >= width && h >= 1.5 * height ? [...inside, ...outside] : [...outside, ...inside];
    let best = { cost: Infinity };
    for (const [left, top] of spots) {
      const spot = [clamp(left, 0, bounds[0] - width), clamp(top, 0, bounds[1] - height), width, height];
      let cost = 0;
      for (const other of taken) cost += overlap(spot, other);
      for (const other of small) cost += overlap(spot, other) / 4;
      if (cost < best.cost) best = { cost, spot };
      if (cost < 1) break;
    }
    taken.push(best.spot);
    return best.spot;
  });
}
