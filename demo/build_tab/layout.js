// Laying the work out, and playing the result.

const FIX_HINT = "Fix the marked triplets, then press Generate.";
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

$(".launch").append(button("Generate", generate, { icon: "play", text: true, class: "sg-primary" }));
