// The BACS editor: running words as written, or letting the model continue them.

const wordsField = $(".by-hand textarea");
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
