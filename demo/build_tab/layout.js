// Laying the work out, and all that acts on the result: the player, pins, words by hand, and the model's options.

const wordsField = $(".by-hand textarea");
const FIX_HINT = "Fix the marked triplets, then press Generate.";
const option = (name) => $(`[name=${name}]`);
let result = null; // what `generate` last returned, while it fits the triplets

const player = new Player($(".player"), {
  stage: $(".canvas"),
  insight: $(".beside > .sg-insight"),
  keys: document,
  editable: true,
  onChange: pin,
  onRemove: (node) => unpin([result?.sheet.objects[node].name]),
  onStep(position, step) {
    showSegment(step?.segment);
    if (!player.playing) remember();
  },
  onPause: remember,
});
player.speed.addEventListener("change", remember);

/** Mark the triplet whose words are being played, in the rows and in the graph. */
function showSegment(segment) {
  for (const view of element.querySelectorAll(".row, .graph [data-segment]")) {
    view.classList.toggle("playing", view.dataset.segment === `${segment}`);
  }
}

/** Send the work to Python and show the layout. Resolves to its scene, or to null. `showing` goes to `player.load`. */
async function layOut(showing = {}, at = $(".launch")) {
  clearTimeout(edited.timer);
  closeChoices();
  const asked = work;
  const reply = await call("generate", { work: asked }, { at });
  if (!isCurrent(asked)) return null;
  if (!reply) {
    if (!result) markStale();
    if (work.text !== null) showView(true); // where the fault is
    return null;
  }
  strict = true;
  showSheet(reply.sheet);
  if (!reply.scene) {
    if (!result || at === $(".launch")) markStale(reply.refusal ? "The model could not lay this out." : FIX_HINT);
    if (reply.refusal) studio.showError(at, reply.refusal);
    else if (textView.hidden) reveal(rowList, rowList.querySelector(".row:has(.sg-error)"));
    return null;
  }
  if (JSON.stringify(asked.pins) !== JSON.stringify(work.pins)) return null; // another box moved meanwhile
  result = reply;
  const pins = work.pins.filter(([pinned]) => reply.sheet.objects.some(({ name }) => name === pinned));
  amend({ bacs: reply.scene.bacs, pins });
  showResult(showing);
  return reply.scene;
}

function generate() {
  if (work.prefix || work.replay) change(NO_WORDS);
  else amend(NO_WORDS);
  const laidOut = layOut({ play: true });
  if (matchMedia("(max-width: 1100px)").matches) laidOut.then((scene) => scene && $(".layout").scrollIntoView());
  return laidOut;
}

/** Change pins or options, and let the boxes glide to their new places. */
function adjust(fields, showing = { glide: true }) {
  change({ ...NO_WORDS, ...fields });
  return layOut(showing);
}

function showResult(showing) {
  const { playback, scene } = result;
  setStale(false);
  player.load(playback, { pinned: scene.pinned, ...showing });
  const source = work.replay ? "These words are your own, or your file's. Generate asks the model." : null;
  $(".notes").replaceChildren(
    ...[source, ...scene.notes].filter(Boolean).map((note) => h("p", { class: "sg-note" }, note)),
  );
  showPins();
  if (work.draft !== null && !draftEdited) openWords(true);
  studio.emit("scene", (studio.scene = scene));
}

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

function setStale(stale) {
  element.classList.toggle("stale", stale);
  $(".curtain").hidden = !stale;
  $(".canvas").inert = $(".beside").inert = stale;
  for (const tool of element.querySelectorAll("[data-needs-layout]")) tool.disabled = stale;
}

/** The layout in view no longer shows the triplets. */
function markStale(hint = "Press Generate to lay out these triplets.") {
  player.pause();
  showSegment();
  const empty = !(work.text ?? work.rows.flat().join("")).trim();
  $(".curtain").textContent = empty ? "Add a triplet, or open an example." : hint;
  $(".notes").replaceChildren();
  setStale(true);
  if (empty) player.load(null);
  if (result) studio.emit("scene", (studio.scene = result = null));
  showPins();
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

// Words by hand

let draftEdited = false;

/** Open the BACS editor on the words in view, a segment a line, or close it. */
function openWords(open) {
  const lines = Map.groupBy(result?.playback.steps ?? [], (step) => step.segment).values();
  const words = [...lines].map((steps) => steps.map((step) => step.word).join(" ")).join("\n");
  draftEdited = false;
  amend({ draft: open ? words : null });
  showWords();
}

function showWords() {
  $(".by-hand").hidden = work.draft === null;
  wordsButton.ariaPressed = work.draft !== null;
  wordsField.value = work.draft ?? "";
  studio.showError($(".by-hand"));
}

async function runWords(fields) {
  change({ ...NO_WORDS, ...fields });
  const asked = work;
  if (await layOut({ play: true }, $(".by-hand"))) return openWords(true);
  if (work === asked && result) amend(past.pop()); // the words were refused, and the last layout stands
}

const wordsButton = button("Edit the words", () => openWords(work.draft === null), { icon: "pencil", text: true });
$(".bricks .sg-heading").append(wordsButton);
$(".by-hand .sg-row").append(
  button("Run these words", () => runWords({ bacs: work.draft, replay: true }), { class: "sg-primary" }),
  button("Let the model continue", () => runWords({ prefix: work.draft })),
  h(
    "span",
    { class: "sg-caption" },
    "Change a number and run it, or delete the ending and let the model write the rest.",
  ),
);
wordsField.addEventListener("input", () => {
  draftEdited = true;
  change({ draft: wordsField.value }, wordsField);
});

// The model's options

async function showOptions() {
  const { model } = work;
  option("model").value = model;
  option("aspect").value = work.aspect ?? "";
  option("seed").value = work.seed;
  option("loose").checked = work.loose;
  if (known.model !== model) {
    const reply = await call("describe", { model }, { at: $(".advanced") });
    if (!reply || work.model !== model) return;
    known = { ...reply, model };
    option("decoder").replaceChildren(...known.decoders.map((name) => h("option", {}, name)));
  }
  const decoder = (option("decoder").value = work.decoder ?? known.decoders[0]);
  option("seed").disabled = decoder !== "sample";
  $(".about-options").textContent = `${data.models[model].about} ${data.decoders[decoder] ?? ""}`;
}

function setOptions(fields, showing) {
  adjust(fields, showing);
  showOptions();
}

option("model").append(
  ...Object.entries(data.models).map(([name, { missing }]) =>
    h("option", { value: name, disabled: !!missing, title: missing }, missing ? `${name} (not available)` : name),
  ),
);
option("aspect").append(...data.aspects.map(([text, value]) => h("option", { value: value ?? "" }, text)));
option("model").onchange = ({ target }) => setOptions({ model: target.value, decoder: null });
option("decoder").onchange = ({ target }) => setOptions({ decoder: target.value });
option("aspect").onchange = ({ target }) => setOptions({ aspect: Number(target.value) || null });
option("seed").onchange = ({ target }) => setOptions({ seed: clamp(Math.round(target.value), 0, target.max) });
option("loose").onchange = ({ target }) => setOptions({ loose: target.checked });

$(".advanced").addEventListener("toggle", ({ target }) => {
  $(".beside > .sg-insight").hidden = !target.open;
  player.explain();
  remember();
});
$(".launch").append(button("Generate", generate, { icon: "play", text: true, class: "sg-primary" }));
