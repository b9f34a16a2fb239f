// Opening the tab on a link's work, and following the Build tab.

let building = false; // this tab has asked Build for a layout, and will take it itself

/** A short number that tells one layout from another. */
const digest = ({ objects, relationships, boxes }) =>
  [...JSON.stringify([objects, relationships, boxes])].reduce(
    (sum, letter) => (sum * 31 + letter.charCodeAt(0)) | 0,
    0,
  );

function useBuild(references) {
  work.built = digest(studio.scene);
  return setPrediction({ scene: studio.scene }, references);
}

/** Take the Build tab's layout if it is new. A layout uploaded or dragged here stays until then. */
function followBuild() {
  if (studio.tab !== "sleu" || !studio.scene || building) return false;
  if (work.prediction && work.built === digest(studio.scene)) return false;
  useBuild();
  return true;
}

/** Keep what is sound of a link's state. Python checks the scenes. */
function restore({ iou, prediction, references, shown, view, built }) {
  const entry = (each) => ({
    scene: each.scene,
    title: typeof each.title === "string" ? each.title : undefined,
    edited: !!each.edited,
  });
  const sound = (each) => Array.isArray(each?.scene?.boxes);
  if (typeof iou === "number") work.iou = clamp(iou, 0, 1);
  if (sound(prediction)) Object.assign(work, { prediction: entry(prediction), built });
  work.references = [references]
    .flat()
    .filter((each) => sound(each) && Object.hasOwn(KINDS, each.kind))
    .slice(0, data.maxReferences)
    .map((each) => ({ ...entry(each), kind: each.kind, borrowed: !!each.borrowed }));
  if (Number.isInteger(shown) && work.references[shown]) work.shown = shown;
  const { n, page, row, matched } = Object(view);
  if ([n, page, row].every(Number.isSafeInteger))
    explorer.view = work.view = { n, page, row, matched: typeof matched === "boolean" ? matched : null };
}

restore(Object(studio.state.get("sleu")));
$(".typical").append(...typicalScores(data.typical));

// When a link opens on this tab, Build's first layout is no news: the link's prediction stands.
let opening = !!work.prediction && !studio.scene;
studio.on("scene", (scene) => {
  if (opening && scene) work.built = digest(scene);
  opening = false;
  if (!followBuild()) offerBuild();
});
studio.on("tab", (tab) => {
  opening &&= tab === "sleu";
  followBuild();
});
if (!followBuild()) rescore();

return {
  saveAsFile() {
    if (work.prediction) saveJson("prediction.json", work.prediction.scene);
    if (work.references.length)
      saveJson(
        "references.json",
        work.references.map(({ scene }) => scene),
      );
  },
};
