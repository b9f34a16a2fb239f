// For teachers: turn a graph and a reference into an exercise.

const drafts = notebook("teacher", "localStorage");

/** Offer a link that opens with just these values or, where the exercise is too large for one, its file. */
async function offerPage(values, title) {
  const link = await studio.linkTo({ tab: "learn", ...values });
  if (link) return studio.offerLink(link, title);
  saveExercise(values.exercise);
  studio.toast(
    "This exercise is too large for a link, so it was saved as a file. Students choose Open an exercise in the Learn tab.",
    "note",
  );
}

function teacherPage() {
  let draft = {
    scene: data.examples[0][1],
    triplets: null,
    kind: "match",
    title: "",
    text: "",
    hints: "",
    iou: 0.5,
    ...drafts.get("draft"),
  };
  const keep = (part) => drafts.set("draft", (draft = { ...draft, ...part }));
  const typed = (tag, key, attributes) =>
    h(tag, { ...attributes, oninput: ({ target }) => keep({ [key]: target.value }) });

  const triplets = typed("textarea", "triplets", { rows: 7, spellcheck: "false", onchange: () => redraw(draft) });
  const source = div(
    "column",
    field("Triplets, one a line", triplets),
    div(
      "sg-row",
      button("Update the boxes", () => redraw(draft)),
    ),
  );
  const canvas = dragCanvas("The reference", (boxes) => keep({ scene: { ...draft.scene, boxes } }));
  /** Draw a scene, fitted to the `triplets` if they are given. Otherwise its own take the place of those typed. */
  async function redraw({ scene, triplets: text = null }, retype = text === null) {
    const reply = await call("draft", { scene, triplets: text }, { at: source });
    if (!reply) return;
    keep({ scene: reply.scene, ...(retype && { triplets: reply.triplets }) });
    setValue(triplets, draft.triplets ?? "");
    canvas.show(reply.picture, 300);
  }
  const gallery = choice(
    ["An example…", ...data.examples.map(([title]) => title)],
    (number) => {
      if (number > 0) redraw({ scene: data.examples[number - 1][1] });
    },
    { "aria-label": "Start from an example" },
  );
  const sources = div(
    "sg-row",
    gallery,
    button("The Build tab's layout", () =>
      studio.scene
        ? redraw({ scene: studio.scene })
        : studio.showError(source, "the Build tab has no layout; press Generate there first"),
    ),
    studio.uploadButton("A file with boxes", async (file) => {
      const read = await call("sleu.read_prediction", { file }, { at: source, lane: "teacher's file" });
      if (read?.more) studio.toast(`${file.name} holds several scenes; this is the first.`, "note");
      if (read) await redraw(read);
    }),
  );

  const texts = {
    title: typed("input", "title", { type: "text", maxlength: 100 }),
    text: typed("textarea", "text", { rows: 3, maxlength: 2000 }),
    hints: typed("textarea", "hints", { rows: 5 }),
  };
  const threshold = slider("IoU threshold", [0.05, 1, 0.05], (iou) => showTask({ iou }));
  const kinds = Object.fromEntries(Object.entries(data.defaults).map(([kind, { title }]) => [kind, title]));
  const kind = choice(kinds, (value) => showTask({ kind: value }));
  function showTask(part) {
    keep(part);
    kind.value = draft.kind;
    threshold.show(draft.iou);
    threshold.hidden = draft.kind !== "match";
    for (const [key, control] of Object.entries(texts)) {
      setValue(control, draft[key]);
      control.placeholder = [data.defaults[draft.kind][key]].flat().join("\n");
    }
  }

  const actions = div("column");
  const withExercise = (use) => async () => {
    const { scene, triplets: graph, kind: chosen, title, text, hints, iou } = draft;
    const task = {
      kind: chosen,
      title,
      text,
      hints: hints.split("\n").filter((hint) => hint.trim()),
      ...(chosen === "match" ? { iou } : {}),
    };
    const exercise = await call("make_exercise", { scene, triplets: graph, task }, { at: actions });
    if (exercise) use(exercise);
  };
  fill(actions, {}, [
    div(
      "sg-row",
      button(
        "Make the link",
        withExercise((exercise) => offerPage({ exercise }, "Link for your students")),
        { class: "sg-primary", icon: "link", text: true },
      ),
      button(
        "Try it",
        withExercise((exercise) => go({ exercise })),
      ),
      button("Save the exercise", withExercise(saveExercise), { icon: "download", text: true }),
    ),
  ]);

  const downloadReferences = async () => {
    const file = await call("references");
    if (file) studio.save(file);
  };
  const guide = div(
    "guide",
    h(
      "p",
      {},
      "Turn any graph and reference into an exercise. The link holds all of it, so students need no account, and the server stores nothing.",
    ),
    h("h3", {}, "Score the answers"),
    h(
      "p",
      {},
      "Students press Download my answers. Score each file against the saved exercise, or against the built-in exercises' references:",
    ),
    h("p", {}, h("code", {}, "seqsg2sl score answers.jsonl references.jsonl")),
    div("sg-row", button("Built-in references", downloadReferences, { icon: "download", text: true })),
    h("h3", {}, "Teach a class"),
    h(
      "p",
      {},
      prose(
        "**Present** enlarges the type; Page Down, or a clicker, then goes through the questions. `docs/teaching.md` has a 30-minute plan.",
      ),
    ),
  );
  const stage = div(
    "stage",
    h("h3", {}, "1. The reference"),
    sources,
    div(
      "pair grow",
      source,
      div("column", canvas.element, caption("Drag the boxes. They snap to the grid, and that is what is scored.")),
    ),
    h("h3", {}, "2. The task"),
    div(
      "thirds",
      div("column", field("Kind", kind), field("Title", texts.title), threshold),
      field("Instructions", texts.text),
      field("Hints, one a line", texts.hints),
    ),
    actions,
  );
  return {
    title: "Make an exercise",
    link: { lesson: "teachers" },
    content: [guide, stage],
    async open() {
      showTask({});
      setValue(triplets, draft.triplets ?? "");
      await redraw({ scene: draft.scene }, draft.triplets === null); // the boxes show even if the text has an error
      await redraw(draft);
    },
  };
}
