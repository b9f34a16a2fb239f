// The user's work, and its history. It is all that a link or a reload needs; Python's `Work` checks it.

const BLANK = {
  rows: [], // [subject, predicate, object], or [object] for one alone
  text: null, // the text view, while it was edited last
  id: null,
  model: data.model,
  decoder: null,
  aspect: null,
  seed: 0,
  loose: false,
  pins: [], // [name, [x, y, w, h]], in cells of `grid`
  grid: null,
  prefix: null, // words that the model continues from
  bacs: null, // the words in view; null once the triplets have changed
  replay: false, // `bacs` was written by hand or came from a file
  draft: null, // the BACS editor's text, while it is open
};
const NO_WORDS = { prefix: null, bacs: null, replay: false };

let work = BLANK;
const past = [];
const future = [];
let lastGesture = null;

/** Change the work. Changes with the same `gesture`, such as the keystrokes in one field, undo as one. */
function change(fields, gesture = null) {
  if (!gesture || gesture !== lastGesture) past.push(work);
  if (past.length > 200) past.shift();
  lastGesture = gesture;
  future.length = 0;
  amend(fields);
}

/** Record what follows from a change, such as the words that came back. It is no step of its own in the history. */
function amend(fields) {
  work = { ...work, ...fields };
  remember();
}

function remember() {
  const changed = Object.entries(work).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(BLANK[key]));
  const view = {};
  if (player.position < player.end && !player.playing) view.position = player.position;
  if (player.speed.value !== "1") view.speed = player.speed.value;
  if ($(".advanced").open) view.advanced = true;
  if (!textView.hidden) view.asText = true;
  studio.state.set("build", { ...Object.fromEntries(changed), model: work.model, ...view });
  [undoButton.disabled, redoButton.disabled] = [!past.length, !future.length];
}

function travel(from, to) {
  if (!from.length) return;
  to.push(work);
  lastGesture = null;
  amend(from.pop());
  showWork();
}

const undoButton = button("Undo", () => travel(past, future), { icon: "undo" });
const redoButton = button("Redo", () => travel(future, past), { icon: "redo" });

document.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (studio.tab !== "build" || !["z", "y"].includes(key) || event.target.closest("textarea, dialog")) return;
  event.preventDefault();
  key === "y" || event.shiftKey ? travel(future, past) : travel(past, future);
});
