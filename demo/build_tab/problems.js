// What Python found wrong with the triplets, with fixes to click.

/** Problems show at their rows, or under the text. The row being typed in is left in peace until Generate. */
function showProblems() {
  const typing = !strict && document.activeElement.matches(".row input") ? placeOf(document.activeElement)[0] : -1;
  const shown = (row) => rowList.children[row]?.querySelector(".sg-error");
  const problems = sheet.problems.filter(({ row }) => row !== typing || shown(row));
  const messages = new Map(problems.map((problem) => [problem, drawProblem(problem)]));
  [...rowList.children].forEach((item, row) => {
    const own = problems.filter((problem) => problem.row === row);
    const fresh = h(
      "div",
      {},
      own.map((problem) => messages.get(problem)),
    );
    if (fresh.textContent !== item.lastChild.textContent) item.lastChild.replaceChildren(...fresh.children);
    item.querySelectorAll("input").forEach((field, column) => {
      const wrong = own.some((problem) => problem.column === column);
      fill(field, { "aria-invalid": wrong && "true", "aria-describedby": wrong && item.lastChild.id });
    });
  });
  const [first] = sheet.problems;
  const asText = !textView.hidden && first;
  studio.showError($(".sheet"), asText && [`${work.rows[first.row].join(", ")}: `, ...drawProblem(first).childNodes]);
}

function drawProblem({ row, column, message, suggestions, as_label: asLabel }) {
  const accept = (value) => {
    setField(row, column, value);
    if (textView.hidden) fieldAt(row, column).focus();
  };
  const offer = (value) => button(value, () => accept(value));
  return h(
    "p",
    { class: "sg-error", role: "alert" },
    message,
    suggestions.length > 0 && " Try",
    suggestions.map(offer),
    asLabel && [" or keep it as a label:", offer(asLabel)],
  );
}

// A message that appeared between a press and its release would move the button from under the pointer.
let isPressed = false;
element.addEventListener("pointerdown", () => (isPressed = true));
addEventListener("pointerup", () => setTimeout(() => isPressed && ((isPressed = false), showProblems())));
rowList.addEventListener("focusout", () => setTimeout(() => isPressed || showProblems()));
