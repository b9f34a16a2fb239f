// The gallery, uploads, variations, the models side by side, and downloads.

/** A card with a title, a small layout and a caption. With `onChoose` it is a button that closes its dialog. */
function tile({ title, about, picture, caption, error }, onChoose, canvasOptions) {
  const frame = picture && h("div", { "aria-hidden": "true" });
  const onclick = () => (card.closest("dialog").close(), onChoose());
  const card = h(
    error ? "div" : "button",
    { class: "tile", ...(!error && { type: "button", onclick }) },
    h("strong", {}, title),
    frame,
    h("span", { class: "sg-caption" }, caption),
    about && h("span", {}, about),
    error && h("p", { class: "sg-note" }, error),
  );
  if (picture) new Canvas(frame, canvasOptions).show(picture);
  return card;
}

/** Replace the scene by what Python's `opened` made of a graph, and keep the model's options. */
function openWork(fields) {
  const { model, decoder, seed, loose } = work;
  change({ ...BLANK, model, decoder, seed, loose, ...fields });
  return showWork({ play: true }, true);
}

function showGallery() {
  studio.dialog(
    "Examples",
    h(
      "p",
      { class: "sg-muted" },
      "Each picture is the example's reference: an illustration to score against, not the model's layout.",
    ),
    h(
      "div",
      { class: "tiles", style: "--shape: 2" },
      data.examples.map((example) =>
        fill(
          tile(example, () => openWork(example.work), { labels: false }),
          { title: example.work.rows.map((row) => row.join(", ")).join("\n") },
        ),
      ),
    ),
  );
}

async function openUpload(file, { size }) {
  const reader = size <= data.smallFile ? "read_small_file" : "read_file";
  const reply = await call(reader, { file }, { at: $(".sources"), lane: "upload" });
  if (!reply) return;
  if (reply.scenes.length === 1 && !reply.scenes[0].error) return openWork(reply.scenes[0].work);
  const count = `${reply.more ? "more than " : ""}${reply.scenes.length}`;
  studio.dialog(
    `Choose a graph from ${file.name}`,
    h(
      "p",
      { class: "sg-muted" },
      `The file holds ${count} graphs.`,
      reply.more && [" ", h("code", {}, "seqsg2sl translate"), " lays out all of them."],
    ),
    h(
      "div",
      { class: "tiles" },
      reply.scenes.map((scene) => tile(scene, () => openWork(scene.work))),
    ),
  );
}

/** A dialog of the layouts that the Python function `name` makes. Choosing one takes its options. */
function showLayouts(title, about, name, more) {
  const tiles = h("div", { class: "tiles", style: "--tile: min(300px, 80vw); --shape: 1.45" });
  const status = h("div", { class: "sg-row" }, h("p", { class: "sg-muted" }, about));
  let first = 0;
  const load = async () => {
    const layouts = await call(name, { work, ...(more && { first }) }, { at: status });
    if (!layouts) return;
    first += layouts.length;
    tiles.replaceChildren(...layouts.map((layout) => tile(layout, () => setOptions(layout.options, { play: true }))));
  };
  if (more) status.append(button("More", load));
  studio.dialog(title, status, tiles);
  load();
}

function showDownloads() {
  const list = h("div", { class: "formats" });
  list.append(
    ...data.formats.flatMap(({ format, title, about, slow }) => [
      button(
        title,
        async ({ currentTarget }) => {
          fill(currentTarget, { "aria-busy": "true" });
          await saveAs(format, slow, list);
          fill(currentTarget, { "aria-busy": null });
        },
        { icon: "download", text: true },
      ),
      h("span", { class: "sg-muted" }, about),
    ]),
  );
  studio.dialog("Download", list);
}

async function saveAs(format, slow, at) {
  const file = await call(slow ? "render" : "export", { scene: result.scene, format }, { at, lane: format });
  if (file) studio.save(file);
}

/** For work that no link can hold: the scene with its words and pins or, before a layout, the triplets as typed. */
function saveAsFile() {
  if (result) return saveAs("json");
  studio.save({ name: "triplets.txt", text: work.text ?? work.rows.map((row) => row.join(", ")).join("\n") });
}

function clearRows() {
  rearrange([["", "", ""]], 0, "input");
  amend({ pins: [], grid: null });
  showPins();
}

const needsLayout = { "data-needs-layout": true, text: true };
$(".sources").append(
  button("Examples", showGallery, { icon: "tiles", text: true }),
  studio.uploadButton("Upload", openUpload),
  button("Clear", clearRows, { class: "sg-quiet" }),
);
$(".layout .sg-heading").append(
  button(
    "Variations",
    () =>
      showLayouts(
        "Variations",
        "Many layouts fit one graph. Choose one to watch it built.",
        "variations",
        known.decoders.includes("sample"),
      ),
    needsLayout,
  ),
  button(
    "Compare",
    () =>
      showLayouts(
        "The models, side by side",
        "The same triplets, with no pins. Choose a model to go on with it.",
        "compare",
      ),
    needsLayout,
  ),
  button("Download", showDownloads, needsLayout),
  button("Score it", () => studio.show("sleu"), needsLayout),
);
