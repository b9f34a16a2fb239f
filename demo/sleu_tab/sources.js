// Getting a prediction and its references: from the Build tab, a file, a drawing, the gallery or a corpus.

const saveJson = (name, value) => studio.save({ name, text: `${JSON.stringify(value)}\n` });

/** Have the Build tab lay out a reference's graph, and score the result against `references`, if given. */
async function layOutGraph({ width, height, boxes, ...graph }, at, references) {
  fill(at, { "aria-busy": "true" });
  building = true;
  const scene = await studio.build(graph).finally(() => (building = false));
  fill(at, { "aria-busy": false });
  studio.showError(at, !scene && "The model could not lay out this graph. The Build tab has the cause.");
  if (scene) await useBuild(references);
  return !!scene;
}

/** References as cards, each with one click to lay out its graph and score it. */
function shelve(shelf, cards, kind) {
  shelf.replaceChildren(
    ...cards.map(({ title, scene, picture, triplets }) => {
      const choose = async () =>
        (await layOutGraph(scene, card, [{ title, scene, kind }])) && shelf.closest("dialog")?.close();
      const card = h(
        "div",
        { class: "sg-card" },
        h("b", {}, title),
        h("div"),
        h("p", { class: "sg-caption" }, triplets.join("; ")),
        button("Lay out and score", choose, { "aria-label": `Lay out and score: ${title}` }),
      );
      return card;
    }),
  );
  cards.forEach(({ title, picture }, at) => new Canvas(shelf.children[at].children[1], { title }).show(picture));
}

async function showBuiltIn() {
  const shelf = h("div", { class: "shelf" });
  studio.dialog(
    "Built-in references",
    h(
      "p",
      { class: "sg-muted" },
      "Illustrations made for this project, apart from any layout model's output. They are not from Visual Genome.",
    ),
    shelf,
  );
  shelve(shelf, (await call("built_in", {}, { at: shelf })) ?? [], "built-in");
}

function howToGetACorpus() {
  const code = (text) => h("code", {}, text);
  return h(
    "div",
    { class: "how" },
    h(
      "p",
      {},
      "Real references come from Visual Genome, where people drew the boxes on photographs. No prepared corpus was found.",
    ),
    h(
      "p",
      {},
      "On the computer that runs this app, ",
      code("seqsg2sl data fetch"),
      " downloads and prepares it. ",
      "For a corpus in another folder, start the app with ",
      code("python app.py --data DIR"),
      ".",
    ),
  );
}

const search = { split: "test", words: "", page: 0 };

function showCorpus() {
  const [shelf, found, pager] = [
    h("div", { class: "shelf" }),
    h("span", { class: "sg-muted" }),
    new Pager((page) => look({ page })),
  ];
  const words = h("input", {
    type: "search",
    value: search.words,
    placeholder: "dog frisbee, or an image id",
    size: 26,
    "aria-label": "Search the corpus",
    oninput: () => look({ words: words.value, page: 0 }),
  });
  const split = choice({ test: "test", val: "val", train: "train" }, (name) => look({ split: name, page: 0 }), {
    "aria-label": "Split",
  });
  split.value = search.split;
  const browser = h(
    "div",
    { hidden: true },
    h(
      "p",
      { class: "sg-muted" },
      "Scenes whose boxes people drew on photographs. The models learnt from train, and never from test.",
    ),
    h("div", { class: "sg-row" }, words, split, found, pager.element),
    shelf,
  );
  const body = h("div", {}, h("p", { class: "sg-muted" }, "Opening the corpus…"), browser);
  studio.dialog("Visual Genome", body);

  async function look(change) {
    const reply = await call("browse", Object.assign(search, change), { at: body });
    if (!reply) return;
    if (reply.missing) return body.replaceChildren(howToGetACorpus());
    [body.firstChild.hidden, browser.hidden] = [true, false];
    found.textContent = `${counted(reply.count)} ${reply.count === 1 ? "scene" : "scenes"}`;
    pager.show(reply);
    shelve(shelf, reply.cards, "corpus");
  }
  look();
}

async function uploadPrediction(file) {
  const reply = await call("read_prediction", { file }, { at: $(".prediction") });
  if (reply?.more)
    studio.toast(
      `${file.name} holds several scenes, and this is its first. Score two files, below, takes them all.`,
      "note",
    );
  if (reply) await setPrediction(reply);
}

async function uploadReferences(file) {
  const references = await call("read_references", { file, scene: work.prediction?.scene }, { at: $(".references") });
  if (references) await addReferences(references, "uploaded");
}

async function drawReference() {
  const scene = await call("tiles", { scene: work.prediction.scene }, { at: $(".references") });
  if (scene) addReferences([{ scene }], "drawn");
}

$(".prediction .sg-heading").append(
  button("From Build", () => useBuild(), { title: "Score the Build tab's layout", class: "from-build", hidden: true }),
  studio.uploadButton("Upload", uploadPrediction, { "aria-label": "Upload a prediction" }),
);
$(".references .sg-heading").append(
  button("Draw", drawReference, { "data-needs-prediction": true, title: "Add a reference to draw" }),
  studio.uploadButton("Upload", uploadReferences, { multiple: true, icon: null, "aria-label": "Upload references" }),
  button("Built in", showBuiltIn),
  button("Visual Genome", showCorpus),
);
$(".about").append(
  button("Download this reference", () => saveJson("reference.json", editing.scene), {
    icon: "download",
    class: "sg-quiet",
  }),
  button("Remove this reference", removeReference, { icon: "cross", class: "sg-quiet" }),
);
$(".misfit").append(
  h("p", { class: "sg-note" }),
  button("Lay out its graph", () => layOutGraph(editing.scene, $(".references"))),
);
fill($(".empty"), {}, [
  h(
    "p",
    {},
    "A reference is a layout of the same graph that you hold to be right. Draw one, upload one, or pick a scene that has one.",
  ),
  !data.hasCorpus &&
    h(
      "p",
      { class: "sg-caption" },
      "For real ones, ",
      h("code", {}, "seqsg2sl data fetch"),
      " prepares Visual Genome.",
    ),
]);
