// Pieces that the lessons, the exercises and the teacher's page share.

const div = (kind, ...children) => h("div", { class: kind }, children);
const caption = (...children) => h("div", { class: "sg-caption" }, children);
const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** Text with `code` and **terms**. Every piece is a text node. */
const prose = (text) =>
  text
    .split(/`([^`]+)`|\*\*([^*]+)\*\*/)
    .map((piece, at) => (at % 3 && piece ? h(at % 3 === 1 ? "code" : "b", {}, piece) : piece));

const chips = (words) =>
  words.map(({ text, node, colour, changed, wrong }) => [
    h("span", { class: "sg-word", colour, "data-node": node, "data-changed": changed, "data-wrong": wrong }, text),
    " ",
  ]);

/** Set a control's value, unless it has it already: that would move the caret. */
function setValue(control, value) {
  if (control.value !== `${value}`) control.value = value;
}

/** A labelled slider. `show(value)` moves it and writes the value beside it. */
function slider(label, [min, max, step = 1], onInput) {
  const input = h("input", {
    type: "range",
    min,
    max,
    step,
    "aria-label": label,
    oninput: () => onInput(input.valueAsNumber),
  });
  const output = h("span", { class: "amount" });
  const show = (value) => void (input.value = output.textContent = value);
  return Object.assign(h("label", { class: "slider" }, h("span", {}, label), input, output), { show });
}

const DRAG_HELP =
  "Drag a box to move it, or a corner to resize it. Keys: Tab to a box, then arrows, or Shift and arrows.";

/** A grid whose boxes can be dragged. `onBoxes` hears all of them at each move. */
function dragCanvas(title, onBoxes, options) {
  const canvas = new Canvas(div("grid"), {
    grid: true,
    snap: 1,
    editable: true,
    title,
    onMove: () => onBoxes(canvas.boxes),
    ...options,
  });
  return canvas;
}
