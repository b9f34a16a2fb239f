// Opening a diagram, editing it, and asking the model again after each edit.

const source = $(".dg-source");
const unedited = () => ({ moved: {}, cut: [] }); // moved: element -> [dx, dy]; cut: indices of links
let diagram = { elements: [], links: [], notes: [] };
let example = null; // its name, unless the diagram is an upload
let edits = unedited();
let earlier = []; // edits to go back to
let prediction = null;
let chosen = null;
let frame = null;
let waitingImage = null; // an image chosen before its annotation

function liveLinks() {
  const cut = new Set(edits.cut);
  return diagram.links.filter((_, index) => !cut.has(index));
}

function choose(index) {
  chosen = index;
  highlight(chosen, liveLinks());
  showElement(diagram.elements[chosen], prediction?.elements[chosen]);
}

async function refresh() {
  showEdits(edits);
  undoButton.disabled = !earlier.length;
  resetButton.disabled = !edits.cut.length && !Object.keys(edits.moved).length;
  cutButton.disabled = edits.cut.length === diagram.links.length;
  const outlines = diagram.elements.map(({ outline }, index) => {
    const [dx, dy] = edits.moved[index] ?? [0, 0];
    return outline && outline.map(([x, y]) => [x + dx, y + dy]);
  });
  const result = await call("predict", { outlines, links: liveLinks() }, { at: $(".dg-class") });
  if (!result) return;
  prediction = result;
  colourViews(diagram, prediction);
  showClass(prediction, data.examples[example]?.category);
  showScore(diagram, prediction);
  choose(chosen);
}

const remember = () => studio.state.set("diagrams", example && { example, ...edits });

function edit(change) {
  earlier.push(edits);
  edits = { ...edits, ...change };
  remember();
  refresh();
}

function undo() {
  edits = earlier.pop() ?? edits;
  remember();
  refresh();
}

/** The edits in `saved` that fit the diagram. They come from a link, so nothing about them is certain. */
function fitting(saved) {
  const isMove = ([index, move]) =>
    diagram.elements[index]?.outline &&
    Array.isArray(move) &&
    move.length === 2 &&
    move.every((value) => Number.isFinite(value) && Math.abs(value) < 1e4);
  return {
    moved: Object.fromEntries(Object.entries(saved?.moved ?? {}).filter(isMove)),
    cut: diagram.links
      .map((_, index) => index)
      .filter((index) => Array.isArray(saved?.cut) && saved.cut.includes(index)),
  };
}

function show(opened, name, { image, saved } = {}) {
  [diagram, example, earlier, prediction, waitingImage] = [opened, name, [], null, null];
  edits = fitting(saved);
  for (const pick of $(".dg-examples").children) pick.setAttribute("aria-pressed", pick.dataset.example === name);
  frame = drawShapes(diagram, image);
  drawGraph(diagram);
  showNotes(diagram.notes);
  choose(null);
  remember();
  return refresh();
}

async function openExample(name, saved) {
  const opened = await call("open_example", { name }, { at: source, lane: "open diagram" });
  if (opened) await show(opened, name, { saved });
}

async function openAnnotation(file) {
  const opened = await call("open_upload", { file }, { at: source, lane: "open diagram" });
  if (opened) await show(opened, null, { image: waitingImage });
}

/** The image is only a backdrop, so it stays in the browser. */
async function openImage({ name, data: base64 }, file) {
  const picture = h("img", { src: `data:${file.type};base64,${base64}` });
  try {
    await picture.decode();
  } catch {
    return studio.showError(source, `${name}: not an image that this browser can show`);
  }
  studio.showError(source, null);
  const image = { url: picture.src, width: picture.naturalWidth, height: picture.naturalHeight };
  if (example) {
    waitingImage = image;
    return showNotes([`${name} will lie behind the shapes. The model needs them too: open its AI2D annotation.`]);
  }
  frame = drawShapes(diagram, image);
  await refresh();
}

/** The moves with one shape at (dx, dy) from its place, as far as the frame allows. */
function withMove(index, dx, dy) {
  const box = bounds(diagram.elements[index].outline);
  const within = (shift, at, side) =>
    +clamp(shift, frame[at] - box[at], frame[at] + frame[side] - box[at] - box[side]).toPrecision(4);
  return { ...edits.moved, [index]: [within(dx, "x", "width"), within(dy, "y", "height")] };
}

shapesView.addEventListener("pointerdown", (down) => {
  const shape = down.target.closest(".dg-shape");
  if (!shape || down.button) return;
  const before = edits;
  const [dx, dy] = before.moved[shape.dataset.element] ?? [0, 0];
  const scale = shapesView.getScreenCTM().a;
  shape.setPointerCapture(down.pointerId);
  shape.onpointermove = ({ clientX, clientY }) => {
    if (edits === before && Math.hypot(clientX - down.clientX, clientY - down.clientY) < 3) return;
    if (edits === before) earlier.push(before);
    edits = {
      ...edits,
      moved: withMove(
        shape.dataset.element,
        dx + (clientX - down.clientX) / scale,
        dy + (clientY - down.clientY) / scale,
      ),
    };
    refresh();
  };
  shape.onlostpointercapture = () => {
    shape.onpointermove = null;
    remember();
  };
});

function toggleLink(link) {
  const index = +link.dataset.link;
  edit({ cut: edits.cut.includes(index) ? edits.cut.filter((other) => other !== index) : [...edits.cut, index] });
}

graphView.addEventListener(
  "click",
  ({ target }) => target.closest(".dg-link") && toggleLink(target.closest(".dg-link")),
);

element.addEventListener("keydown", (event) => {
  const direction = ARROWS[event.key];
  if (direction && event.target.matches(".dg-shape")) {
    const step = Math.max(frame.width, frame.height) / (event.shiftKey ? 10 : 50);
    const from = edits.moved[event.target.dataset.element] ?? [0, 0];
    edit({
      moved: withMove(event.target.dataset.element, ...from.map((shift, axis) => shift + direction[axis] * step)),
    });
  } else if (["Enter", " ", "Delete"].includes(event.key) && event.target.matches(".dg-link")) toggleLink(event.target);
  else if (event.key === "z" && (event.ctrlKey || event.metaKey)) undo();
  else return;
  event.preventDefault();
});

for (const type of ["pointerover", "focusin"]) {
  element.addEventListener(type, ({ target }) => {
    const group = target.closest("[data-element]");
    if (group) choose(+group.dataset.element);
  });
}

const undoButton = button("Undo", undo, { icon: "undo" });
const resetButton = button("Reset", () => edit(unedited()));
const cutButton = button("Cut all links", () => edit({ cut: diagram.links.map((_, index) => index) }));
$(".dg-edits").append(undoButton, resetButton);
$(".dg-cuts").append(cutButton);
$(".dg-examples").append(
  ...Object.entries(data.examples).map(([name, { title }]) =>
    button(title, () => openExample(name), { "data-example": name }),
  ),
);
$(".dg-files").append(
  studio.uploadButton("Open AI2D annotation", openAnnotation, { accept: ".json" }),
  studio.uploadButton("Add its image", openImage, { accept: "image/*" }),
);

const saved = studio.state.get("diagrams");
if (typeof saved?.example === "string" && Object.hasOwn(data.examples, saved.example))
  await openExample(saved.example, saved);
else await openExample(Object.keys(data.examples)[0]);
