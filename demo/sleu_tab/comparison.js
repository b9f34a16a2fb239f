// The prediction, its references and the threshold, and showing what Python makes of them.

const KINDS = {
  "built-in": "Built in: an illustration made for this project, not Visual Genome",
  corpus: "Visual Genome",
  drawn: "Your drawing. Drag each box into place; corners resize it.",
  uploaded: "Uploaded",
};

// The tab's state. A prediction is { scene, title, edited }, with no title if it is the Build tab's, and a reference
// is { scene, title, kind, edited }. `shown` is the reference in view; null follows the best one.
const work = { iou: 0.5, prediction: null, references: [], shown: null, view: undefined, built: null };
let answer = null; // what `score_layout` last returned
let editing = null; // the reference on the canvas

const remember = () => studio.state.set("sleu", work);
const slider = $(".threshold input");
const panel = new ScorePanel($(".panel"));
const explorer = new NgramExplorer($(".ngrams"), call, { onView: (view) => ((work.view = view), remember()) });
const predictionCanvas = editableCanvas(".prediction", "Prediction", () => work.prediction);
const referenceCanvas = editableCanvas(".references", "Reference", () => {
  work.shown = work.references.indexOf(editing); // it stays in view even if another becomes the best
  return editing;
});

/** A canvas whose drags change the scene of `owner()` and rescore it as they go. */
function editableCanvas(card, title, owner) {
  const canvas = new Canvas($(`${card} .canvas`), {
    editable: true,
    title,
    onMove(node, box) {
      const entry = owner();
      const rounded = box.map((side) => +side.toPrecision(5));
      Object.assign(entry, { edited: true, scene: { ...entry.scene, boxes: entry.scene.boxes.with(node, rounded) } });
      rescore();
    },
  });
  return canvas;
}

let scoring = null; // the run of calls under way
let outdated = false;

/** Score the work. Changes made meanwhile are scored next, so that a long drag shows a score all the way. */
function rescore() {
  outdated = true;
  remember();
  showThreshold();
  return (scoring ??= (async () => {
    while (outdated) {
      outdated = false;
      const [prediction, references] = [work.prediction, [...work.references]];
      const asked = { scene: prediction?.scene, references: references.map(({ scene }) => scene), iou: work.iou };
      const reply = await (prediction && call("score_layout", asked, { at: $(".score") }));
      if (prediction !== work.prediction || references.some((each, at) => each !== work.references[at])) continue;
      if (references.length !== work.references.length) continue;
      answer = reply;
      showScore();
      if (!outdated) showLayouts(); // a newer drag must not be undone by an older picture
    }
    scoring = null;
  })());
}

function setThreshold(iou) {
  work.iou = iou;
  rescore();
}

function showThreshold() {
  slider.value = work.iou;
  $(".threshold output").textContent = work.iou.toFixed(2);
}

function showScore() {
  const score = answer?.score;
  const hint = work.references.length
    ? "No reference can be compared with this layout."
    : "Add a reference to get a score.";
  panel.show(score, work.prediction ? hint : "There is no layout to score yet.");
  $(".curve").replaceChildren(...(score ? [curveChart(score, setThreshold)] : []));
  $(".signature").textContent = score?.signature ?? "";
}

function showLayouts() {
  const { prediction, references } = work;
  predictionCanvas.show(answer?.picture ?? null);
  const origin =
    prediction && `${prediction.title ?? "The Build tab's layout"}${prediction.edited ? ", as you changed it" : ""}.`;
  $(".prediction .origin").textContent = origin
    ? `${origin} Drag or resize a box, and watch the score.`
    : "Generate a layout in the Build tab, or upload one.";
  offerBuild();
  for (const tool of element.querySelectorAll("[data-needs-prediction]")) tool.disabled = !answer;

  const best = answer?.score?.best;
  const index = work.shown ?? best ?? 0;
  const { picture = null, problem } = answer?.references[index] ?? {};
  editing = references[index];
  referenceCanvas.show(picture);
  showChips(index, best);
  $(".references .canvas").hidden = $(".about").hidden = !editing;
  $(".empty").hidden = !!editing;
  $(".references .origin").textContent = editing ? describe(editing) : "";
  $(".misfit").hidden = !problem;
  $(".misfit .sg-note").textContent = problem ? `This reference is not counted: ${problem}.` : "";
  const explained = answer && editing && !problem;
  $(".waiting").hidden = !!explained;
  explorer.show(explained ? { scene: prediction.scene, reference: editing.scene, iou: work.iou } : null);
}

function offerBuild() {
  $(".from-build").hidden = !studio.scene || String(work.prediction?.scene.boxes) === String(studio.scene.boxes);
}

function describe({ kind, title, edited }) {
  if (kind === "drawn") return KINDS.drawn;
  const origin = kind === "built-in" ? KINDS[kind] : `${KINDS[kind]}: ${title}`;
  return `${origin}${edited ? ", as you changed it" : ""}.`;
}

/** With several references, a button for each. The highest score is the one that counts. */
function showChips(shown, best) {
  const focused = [...$(".chips").children].indexOf(document.activeElement);
  const chips = work.references.map((reference, index) => {
    const value = answer?.references[index]?.value;
    const label = `${index + 1}: ${value === undefined ? "not counted" : threePlaces(value)}${index === best ? " ★ best" : ""}`;
    return button(label, () => ((work.shown = index), remember(), showLayouts()), {
      "aria-pressed": `${index === shown}`,
      title: describe(reference),
    });
  });
  fill($(".chips"), { hidden: chips.length < 2 }).replaceChildren(...chips);
  chips[focused]?.focus();
}

const graphOf = (scene) => JSON.stringify([scene?.objects, scene?.relationships, scene?.attributes]);

/**
 * Score another layout. For another graph, references that can be fetched again give way to `references`, or to the
 * new graph's built-in one. Those that the user drew, changed or uploaded stay.
 */
async function setPrediction({ scene: { bacs, notes, pinned, ...scene }, title }, references) {
  const another = graphOf(scene) !== graphOf(work.prediction?.scene);
  const prediction = (work.prediction = { scene, title });
  if (another || references) {
    references ??= (await call("built_in_for", { scene }, { at: $(".prediction") }))?.map((each) => ({
      ...each,
      kind: "built-in",
    }));
    if (graphOf(prediction.scene) !== graphOf(work.prediction.scene)) return;
    const own = work.references.filter(
      ({ kind, edited, borrowed }) => edited || (!borrowed && ["drawn", "uploaded"].includes(kind)),
    );
    work.references = [...(references ?? []).slice(0, data.maxReferences - own.length), ...own];
    work.shown = null;
  }
  await rescore();
}

function addReferences(references, kind) {
  if (work.references.length + references.length > data.maxReferences) {
    return studio.showError(
      $(".references"),
      `A layout takes up to ${data.maxReferences} references. Remove one first.`,
    );
  }
  studio.showError($(".references"));
  work.shown = work.references.length;
  work.references.push(...references.map(({ scene, title }) => ({ scene, title, kind })));
  return rescore();
}

function removeReference() {
  work.references = work.references.filter((reference) => reference !== editing);
  work.shown = null;
  studio.showError($(".references"));
  rescore();
}

slider.addEventListener("input", () => setThreshold(slider.valueAsNumber));
