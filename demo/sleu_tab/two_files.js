// Scoring a file of predictions against files of references.

const files = { predicted: null, references: [] };
const fileThreshold = h("input", { type: "number", min: 0, max: 1, step: 0.05, value: 0.5, onchange: scoreSoon });
const boxFormat = choice(
  { xywh: "x, y, width, height", xyxy: "left, top, right, bottom", cxcywh: "centre x, y, width, height" },
  scoreFiles,
);

/** A button that takes files, and their names beside it. Files chosen together arrive one by one, and are scored once. */
function filePicker(label, keep, options) {
  const names = h("span", { class: "sg-muted" }, "none yet");
  let chosen = [];
  const picker = studio.uploadButton(
    label,
    (upload) => {
      keep((chosen = [...chosen, upload]));
      names.textContent = chosen.map(({ name }) => name).join(", ");
      scoreSoon();
    },
    options,
  );
  picker.addEventListener("change", () => (chosen = []), { capture: true });
  return h("span", { class: "sg-row" }, picker, names);
}

function scoreSoon() {
  clearTimeout(scoreSoon.timer);
  scoreSoon.timer = setTimeout(scoreFiles, 100);
}

async function scoreFiles() {
  if (!files.predicted || !files.references.length) return;
  $(".outcome").replaceChildren(h("p", { class: "sg-muted" }, "Scoring…"));
  const turn = (scoreFiles.turn = {});
  const reply = await call(
    "score_two_files",
    { ...files, iou: fileThreshold.valueAsNumber, box_format: boxFormat.value },
    { at: $(".two-files") },
  );
  if (scoreFiles.turn !== turn) return;
  if (!reply) return $(".outcome").replaceChildren();
  const { report, notes, bars } = reply;
  const [{ iou, mean, interval }] = report.results;
  $(".outcome").replaceChildren(
    h(
      "div",
      { class: "sleu-panel" },
      h("p", { class: "sleu-total" }, "Mean-SLEU ", h("output", {}, mean.toFixed(4))),
      h(
        "p",
        {},
        `95% interval ${interval.map((end) => end.toFixed(4)).join(" to ")}, over ${counted(report.count)} `,
        `${report.count === 1 ? "scene" : "scenes"} at IoU ${iou}.`,
      ),
      h("p", { class: "sg-caption sg-mono" }, report.signature),
      notes.map((note) => h("p", { class: "sg-note" }, note)),
      button("Download the scores", () => saveJson("scores.json", report), { icon: "download", text: true }),
    ),
    h(
      "div",
      {},
      histogram(bars, (example) => openExample(example, iou)),
      h("p", { class: "sg-caption" }, "Scenes by their SLEU. Choose a bar to see one of its scenes explained above."),
    ),
  );
}

async function openExample({ title, scene, references }, iou) {
  work.iou = iou;
  await setPrediction(
    { title, scene },
    references.map((each) => ({ ...each, kind: "uploaded", borrowed: true })),
  );
  element.scrollIntoView({ behavior: motionReduced() ? "auto" : "smooth" });
}

$(".files").append(
  filePicker("Predictions", ([upload]) => (files.predicted = upload)),
  filePicker("References", (uploads) => (files.references = uploads), { multiple: true }),
  h("label", {}, "At IoU ", fileThreshold),
  h("label", {}, "A predicted box is ", boxFormat),
);
