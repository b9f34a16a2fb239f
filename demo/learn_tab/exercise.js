// An exercise: the task, hints and verdict beside the place to answer. Answers stay in this browser until handed in.

const attempts = notebook("answers", "localStorage"); // id -> { answer, hints, solved }, and a teacher's own `exercise`
const isBuiltIn = (id) => data.exercises.some((exercise) => exercise.id === id);
const SHOWN_FAULTS = 3;

const saveExercise = (exercise) => studio.save({ name: `${exercise.id}.json`, text: `${JSON.stringify(exercise)}\n` });

/** Hand in a teacher's exercise by itself, or the built-in ones together, as each has one file of references. */
function offerAnswers(exercise) {
  const exercises = isBuiltIn(exercise.id) ? data.exercises : [exercise];
  const name = h("input", { type: "text", maxlength: 100, autocomplete: "name" });
  const given = exercises.map((each) => ({
    exercise: each,
    answer: attempts.get(each.id)?.answer,
    hints: attempts.get(each.id)?.hints,
  }));
  const solved = exercises.filter(({ id }) => attempts.get(id)?.solved).length;
  const form = h(
    "form",
    { class: "column", onsubmit: download },
    h(
      "p",
      {},
      exercises.length > 1
        ? `One file holds all ${exercises.length} exercises; you have solved ${solved}.`
        : "The file holds this exercise.",
      " Give it to your teacher.",
    ),
    field("Your name", name),
    div("sg-row", button("Download", null, { type: "submit", class: "sg-primary", icon: "download", text: true })),
  );
  const dialog = studio.dialog("Download my answers", form);
  name.focus();
  async function download(event) {
    event.preventDefault();
    const file = await call("hand_in", { attempts: given, name: name.value }, { at: form });
    if (!file) return;
    studio.save(file);
    dialog.close();
  }
}

function exercisePage(exercise) {
  const [guide, stage] = [div("guide"), div("stage")];
  const [hints, verdict] = [
    h("ol", { class: "hints", "aria-live": "polite" }),
    h("div", { class: "verdict", role: "status" }),
  ];
  const hintButton = button("Hint", () => showHints(attempt.hints + 1), { icon: "help", text: true });
  let posed, view, attempt;

  function keep(part) {
    attempt = { ...attempt, ...part };
    attempts.set(posed.id, attempt);
  }

  function showHints(count) {
    keep({ hints: Math.min(count, posed.hints.length) });
    refill(
      hints,
      posed.hints.slice(0, attempt.hints).map((hint) => h("li", {}, isBuiltIn(posed.id) ? prose(hint) : hint)),
    );
    const left = posed.hints.length - attempt.hints;
    hintButton.lastChild.textContent = left ? `Hint (${left} left)` : "No more hints";
    hintButton.ariaDisabled = !left;
  }

  /** Draw the answer. The verdict is given when it is `checked`, or as soon as a live score reaches 1. */
  async function mark(checked) {
    const answer = attempt.answer ?? posed.start;
    view.controls(answer);
    const reply = await call("check", { exercise, answer }, { at: stage });
    if (!reply || !stage.isConnected) return;
    view.draw(reply, checked);
    const { faults } = reply;
    const solved = !faults.length && (checked || attempt.solved || posed.kind === "match");
    const more = faults.length - SHOWN_FAULTS;
    if (solved)
      refill(
        verdict,
        verdictMark(true, "Solved"),
        hasNext() && button("Next", () => turn(1), { icon: "forward", text: true }),
      );
    else if (checked) {
      refill(
        verdict,
        verdictMark(false, "Not yet"),
        h(
          "ul",
          {},
          faults.slice(0, SHOWN_FAULTS).map((fault) => h("li", {}, fault)),
        ),
        more > 0 && caption(`And ${more} more.`),
      );
    }
    verdict.dataset.state = solved ? "solved" : checked ? "unsolved" : verdict.querySelector("ul") ? "stale" : "";
    if (checked) verdict.scrollIntoView({ block: "nearest" });
    if (solved === Boolean(attempt.solved)) return;
    keep({ solved });
    drawContents();
  }

  function change(answer) {
    if (String(answer) === String(attempt.answer ?? posed.start)) return;
    keep({ answer });
    mark(false);
  }

  function startAgain() {
    keep({ answer: undefined, solved: false });
    verdict.replaceChildren();
    drawContents();
    mark(false);
  }

  async function open() {
    posed = await call("pose", { exercise }, { at: stage });
    if (!posed || !stage.isConnected) return;
    attempt = { hints: 0, ...attempts.get(posed.id), ...(isBuiltIn(posed.id) ? {} : { exercise, title: posed.title }) };
    $(".top h2 span").textContent = posed.title;
    fill(guide, {}, [
      h("p", { class: "task" }, posed.text),
      div(
        "sg-row",
        button("Check", () => mark(true), { class: "sg-primary" }),
        hintButton,
      ),
      verdict,
      hints,
    ]);
    view = ANSWERING[posed.kind](stage, posed, change, () => mark(true));
    linkHover(stage);
    showHints(attempt.hints);
    drawContents();
    await mark(false);
  }

  return {
    title: "Exercise",
    link: { exercise: isBuiltIn(exercise.id) ? exercise.id : exercise },
    tools: [
      button("Download my answers", () => offerAnswers(exercise), { icon: "download", text: true }),
      button("Reset", () => view && startAgain(), { icon: "undo", text: true }),
    ],
    content: [guide, stage],
    open,
    saveAsFile: isBuiltIn(exercise.id) ? undefined : () => saveExercise(exercise),
  };
}
