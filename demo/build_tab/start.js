// Opening the tab on a link's work, or on the first example.

/** Show the work afresh. It is laid out if it had a layout, or if `anyway`. */
function showWork(showing = { glide: true }, anyway = false) {
  sheet = { rows: [], objects: [], problems: [] };
  drawRows();
  if (work.text !== null) textView.value = work.text;
  showWords();
  showOptions();
  studio.showError($(".sources"));
  if (anyway || work.bacs !== null) return layOut(showing);
  markStale();
  return readWork();
}

async function start() {
  linkHover(element);
  const { position, speed, advanced, asText, ...saved } = Object(studio.state.get("build"));
  const restored = "model" in saved && (await call("restore", { work: saved }));
  work = { ...BLANK, ...(restored ? restored.work : data.examples[0].work) };
  if (!restored && saved.rows?.every?.(Array.isArray)) past.push({ ...BLANK, ...saved }); // Undo can still reach it
  if (restored?.note) studio.toast(restored.note, "note");
  if ([...player.speed.options].some(({ value }) => value === speed)) player.speed.value = speed;
  draftEdited = work.draft !== null;
  $(".advanced").open = advanced === true;
  showView(asText === true);
  await showWork({ position: Number.isInteger(position) ? position : Infinity }, !restored);
}

const started = start();
return {
  saveAsFile,
  async open(graph) {
    await started;
    const fields = await call("read_graph", { graph }, { at: $(".sources") });
    return fields && openWork(fields);
  },
};
