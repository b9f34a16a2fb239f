// The triplet editor: rows, the text view, and the graph that follows them. Python reads both views.

const ROLES = ["subject", "predicate", "object"];
const rowList = $(".rows");
const graphView = $(".sg-graph");
const textView = $(".text-view");
let sheet = { rows: [], objects: [], problems: [] }; // what Python last made of the rows
let strict = false; // once Generate is pressed, the row being typed in shows its problems too

const fieldAt = (row, column) => rowList.children[row]?.querySelectorAll("input")[column];
const placeOf = (field) => [[...rowList.children].indexOf(field.closest(".row")), Number(field.dataset.column)];

function editRows(rows, gesture) {
  change({ rows, text: null, id: null, ...NO_WORDS }, gesture);
  edited();
}

function edited() {
  strict = false;
  markStale();
  clearTimeout(edited.timer);
  edited.timer = setTimeout(readWork, 90);
}

function setField(row, column, value, gesture) {
  fieldAt(row, column).value = value;
  editRows(work.rows.with(row, work.rows[row].with(column, value)), gesture);
}

/** Replace the rows, and put the focus on the `selector` of row `at`. */
function rearrange(rows, at, selector, gesture) {
  editRows(rows, gesture);
  drawRows();
  (rowList.children[Math.min(at, rows.length - 1)]?.querySelector(selector) ?? $(".adders button")).focus();
}

const addRow = (row) => rearrange([...work.rows, row], work.rows.length, "input");
const moved = (from, to) => work.rows.toSpliced(from, 1).toSpliced(to, 0, work.rows[from]);

function drawRows() {
  closeChoices();
  const focused = rowList.contains(document.activeElement) && document.activeElement.matches("input");
  const place = focused && placeOf(document.activeElement);
  rowList.replaceChildren(
    ...work.rows.map((fields, row) => {
      const tool = (label, name, action, more) =>
        button(`${label} row ${row + 1}`, action, { icon: name, class: `sg-quiet ${name}`, ...more });
      return h(
        "li",
        { class: "row" },
        tool("Drag, or press Up or Down, to move", "grip", null, {
          onpointerdown: (event) => dragRow(event, row),
          onkeydown: (event) => nudgeRow(event, row),
        }),
        fields.map((value, column) =>
          h("input", {
            type: "text",
            value,
            "data-column": column,
            maxlength: data.longestField,
            placeholder: fields.length > 1 ? ROLES[column] : "object",
            role: "combobox",
            "aria-expanded": "false",
            "aria-controls": "build-choices",
            "aria-autocomplete": "list",
            autocomplete: "off",
            autocapitalize: "none",
            spellcheck: "false",
            "aria-label": `${fields.length > 1 ? ROLES[column] : "lone object"} ${row + 1}`,
          }),
        ),
        fields.length === 1
          ? h("span", { class: "alone sg-caption" }, "alone, in no triplet")
          : tool("Swap the subject and object of", "swap", () =>
              rearrange(work.rows.with(row, work.rows[row].toReversed()), row, ".swap"),
            ),
        tool("Delete", "cross", () => rearrange(work.rows.toSpliced(row, 1), row, ".cross")),
        h("div", { class: "problems", id: `build-problems-${row}` }),
      );
    }),
  );
  if (place) fieldAt(...place)?.focus();
}

function nudgeRow(event, row) {
  const to = row + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? 0);
  if (to === row) return;
  event.preventDefault();
  if (work.rows[to]) rearrange(moved(row, to), to, ".grip");
}

function dragRow(down, row) {
  down.preventDefault();
  const listening = new AbortController();
  const on = (type, listener) => addEventListener(type, listener, { signal: listening.signal });
  on("pointermove", ({ clientY }) => {
    const below = [...rowList.children].findIndex((item) => clientY < item.getBoundingClientRect().bottom);
    const to = below < 0 ? work.rows.length - 1 : below;
    if (to !== row) rearrange(moved(row, (row = to)), to, ".grip", down);
  });
  for (const type of ["pointerup", "pointercancel"]) on(type, () => listening.abort());
}

/** Ask Python what the rows or the text say, and show it. */
async function readWork() {
  const asked = work;
  const reply = await call("read", { work: asked }, { at: $(".launch") });
  if (reply && isCurrent(asked)) showSheet(reply);
}

const isCurrent = (asked) => asked.text === work.text && (asked.text !== null || asked.rows === work.rows);

function showSheet(reply) {
  sheet = reply;
  if (work.text === null) textView.value = reply.text;
  else if (JSON.stringify(reply.fields) !== JSON.stringify(work.rows)) {
    amend({ rows: reply.fields });
    drawRows();
  }
  if (reply.picture !== graphView.picture) graphView.innerHTML = graphView.picture = reply.picture; // Python escapes labels
  graphView.style.setProperty("--most", `${1.5 * graphView.firstChild?.viewBox.baseVal.width}px`);
  reply.rows.forEach(({ segment, nodes }, row) => {
    const named = nodes.filter((node) => node !== null);
    fill(rowList.children[row], { "data-segment": segment, "data-nodes": named.join(" ") });
    work.rows[row].forEach((_, column) =>
      fill(fieldAt(row, column), { "data-node": nodes[column], colour: reply.objects[nodes[column]]?.colour }),
    );
  });
  showProblems();
  refreshChoices();
}

function showView(asText) {
  [textView.hidden, $(".rows-view").hidden] = [!asText, asText];
  rowsButton.ariaPressed = !(textButton.ariaPressed = asText);
  showProblems();
  remember();
}

const rowsButton = button("Rows", () => showView(false), { "aria-pressed": "true" });
const textButton = button("Text", () => showView(true), { "aria-pressed": "false" });
$(".editor .sg-heading").append(rowsButton, textButton, undoButton, redoButton);
$(".graph .sg-heading").append(
  button(
    "Enlarge the graph",
    () =>
      studio.dialog(
        "Scene graph",
        h("div", { class: "sg-graph enlarged", tabindex: 0 }, graphView.firstChild?.cloneNode(true)),
      ),
    { icon: "enlarge", class: "sg-quiet" },
  ),
);
$(".adders").append(
  button("Add triplet", () => addRow(["", "", ""]), { icon: "plus", text: true }),
  button("Add object alone", () => addRow([""]), { icon: "plus", text: true, class: "sg-quiet" }),
);

function editText(text, gesture) {
  change({ text, id: null, ...NO_WORDS }, gesture);
  edited();
}

rowList.addEventListener("input", ({ target }) => setField(...placeOf(target), target.value, target));
textView.addEventListener("input", () => editText(textView.value, textView));
textView.addEventListener(
  "keydown",
  (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && generate(),
);

// Whole triplets pasted into a field are text for Python to read.
rowList.addEventListener("paste", (event) => {
  const pasted = event.clipboardData.getData("text").trim();
  if (!/[\n\t]|,.*,/.test(pasted)) return;
  event.preventDefault();
  textView.value = `${textView.value.trim()}\n${pasted}`.trim();
  editText(textView.value);
  showView(true);
  textView.focus();
});
