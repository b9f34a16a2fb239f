// The list under a field: the scene's own objects ("the same sheep", "another sheep"), then the model's words.

const choiceList = $(".choices");
let known = { objects: [], predicates: [], decoders: [] }; // the chosen model's
let choosing = null; // { field, query, choices, at }

function choicesFor(field, query) {
  const [row, column] = placeOf(field);
  const rank = (word) => (word.startsWith(query) ? 0 : word.includes(query) ? 1 : 2);
  const matching = (words) => words.filter((word) => rank(word) < 2).sort((a, b) => rank(a) - rank(b));
  if (column === 1)
    return matching(known.predicates)
      .slice(0, 200)
      .map((value) => ({ value, text: value }));
  const elsewhere = (node) =>
    sheet.rows.some(({ nodes }, at) =>
      nodes.some((other, place) => other === node && (at !== row || place !== column)),
    );
  const present = sheet.objects.filter(({ name }, node) => rank(name.toLowerCase()) < 2 && elsewhere(node));
  const further = new Map(present.map(({ another, kind }) => [another, kind]));
  const kinds = new Set(further.values());
  return [
    ...present.map(({ name, colour }) => ({ value: name, text: `the same ${name}`, colour })),
    ...[...further].map(([value, kind]) => ({ value, text: `another ${kind}`, hint: value })),
    ...matching(known.objects)
      .filter((word) => !kinds.has(word))
      .slice(0, 60)
      .map((value) => ({ value, text: value })),
  ];
}

function openChoices(field, query = "") {
  closeChoices();
  const choices = choicesFor(field, query.trim().toLowerCase());
  choosing = { field, query, choices, at: -1 };
  if (choices.every(({ text }) => text === field.value)) return;
  choiceList.replaceChildren(
    ...choices.map(({ text, hint, colour }, at) =>
      h(
        "li",
        { role: "option", id: `build-choice-${at}`, colour, onclick: () => choose(at) },
        text,
        hint && [" ", h("span", { class: "sg-caption" }, hint)],
      ),
    ),
  );
  choiceList.hidden = false;
  choiceList.scrollTop = 0;
  field.ariaExpanded = true;
  // The list never covers Generate.
  const { left, top, bottom } = field.getBoundingClientRect();
  const room = Math.min($(".launch").getBoundingClientRect().top, innerHeight) - bottom - 6;
  const upward = room < 110 && top > 130;
  choiceList.style.maxHeight = `${Math.min(upward ? top - 6 : Math.max(room, 60), 260)}px`;
  choiceList.style.top = `${upward ? top - choiceList.offsetHeight - 2 : bottom + 2}px`;
  choiceList.style.left = `${Math.min(left, innerWidth - choiceList.offsetWidth - 4)}px`;
}

/** The scene's objects have changed; a list that the user is not walking through follows them. */
function refreshChoices() {
  if (
    choosing?.at === -1 &&
    JSON.stringify(choosing.choices) !== JSON.stringify(choicesFor(choosing.field, choosing.query.trim().toLowerCase()))
  )
    openChoices(choosing.field, choosing.query);
}

function closeChoices() {
  if (choosing) fill(choosing.field, { "aria-expanded": "false", "aria-activedescendant": null });
  choosing = null;
  choiceList.hidden = true;
}

function choose(at) {
  const { field, choices } = choosing;
  const [row, column] = placeOf(field);
  closeChoices();
  setField(row, column, choices[at].value, field);
  const next = fieldAt(row, column + 1);
  if (next?.value === "") next.focus();
}

function highlight(step) {
  const { field, choices, at } = choosing;
  choosing.at = clamp(at + step, 0, choices.length - 1);
  [...choiceList.children].forEach((option, index) => (option.ariaSelected = index === choosing.at));
  field.setAttribute("aria-activedescendant", `build-choice-${choosing.at}`);
  reveal(choiceList, choiceList.children[choosing.at]);
}

rowList.addEventListener("click", ({ target }) => target.matches("input") && openChoices(target));
rowList.addEventListener("input", ({ target }) => openChoices(target, target.value));
rowList.addEventListener("focusout", closeChoices);
choiceList.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the focus
rowList.addEventListener("wheel", closeChoices, { passive: true });
addEventListener("scroll", () => choosing && openChoices(choosing.field, choosing.query));

rowList.addEventListener("keydown", (event) => {
  if (!event.target.matches("input") || event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && choiceList.hidden) openChoices(event.target);
  if (step && !choiceList.hidden) highlight(step);
  else if (event.key === "Escape") closeChoices();
  else if (event.key === "Enter" && choosing?.at >= 0) choose(choosing.at);
  else if (event.key === "Enter") generate();
  else return;
  event.preventDefault();
});
