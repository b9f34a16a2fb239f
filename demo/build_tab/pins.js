// Boxes that the user has placed, which the model lays out the rest around.

function showPins() {
  const chips = work.pins.map(([name]) => {
    const node = sheet.objects.findIndex((object) => object.name === name);
    return button(name, () => unpin([name]), {
      icon: "cross",
      text: true,
      colour: sheet.objects[node]?.colour,
      "data-node": node >= 0 && node,
      "aria-label": `Unpin ${name}`,
    });
  });
  if (chips.length > 1) chips.push(button("Unpin all", () => adjust({ pins: [], grid: null })));
  const hint = result ? "Drag or resize a box to pin it; the rest make room." : "";
  $(".pins").replaceChildren(h("span", { class: "sg-caption" }, chips.length ? "Pinned:" : hint), ...chips);
}

function pin(node, box) {
  const {
    playback: { width, height },
    sheet: { objects },
  } = result;
  const boxes = player.canvas.boxes;
  const kept = objects.flatMap(({ name }, other) =>
    other !== node && work.pins.some(([pinned]) => pinned === name) ? [[name, boxes[other]]] : [],
  );
  adjust({ pins: [...kept, [objects[node].name, box]], grid: [width, height] });
}

function unpin(names) {
  const pins = work.pins.filter(([name]) => !names.includes(name));
  if (pins.length < work.pins.length) adjust({ pins, grid: pins.length ? work.grid : null });
}
