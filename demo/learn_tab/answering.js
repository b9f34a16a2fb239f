// Where a student answers each kind of exercise. Each fills the stage, calls `change` with the whole answer, and
// returns { controls(answer), draw(reply, checked) }.

const ANSWERING = {};

const tripletList = ({ segments }) =>
  div(
    "",
    caption("The graph"),
    h(
      "ol",
      { class: "triplets" },
      segments.map(({ text }) => h("li", {}, text)),
    ),
  );

/** The boxes as numbers that can be typed, for those who would rather not drag. */
function boxTable(change) {
  const body = h("tbody");
  const table = h(
    "table",
    { class: "numbers" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        ["box", "x", "y", "w", "h"].map((name) => h("th", {}, name)),
      ),
    ),
    body,
  );
  let answer;
  function row({ node, label, colour, locked }) {
    const cells = ["xp", "yp", "w", "h"].map((type, side) => {
      const [min, max] = data.ranges[type];
      const oninput = ({ target }) =>
        target.validity.valid && change(answer.with(node, answer[node].with(side, target.valueAsNumber)));
      const onchange = ({ target }) => (target.value = answer[node][side]);
      return h(
        "td",
        {},
        h("input", {
          type: "number",
          min,
          max,
          required: true,
          disabled: locked,
          "aria-label": `${label} ${type[0]}`,
          oninput,
          onchange,
        }),
      );
    });
    return h("tr", {}, h("th", {}, chips([{ text: label, node, colour }])), cells);
  }
  function controls(now) {
    answer = now;
    body.querySelectorAll("input").forEach((input, at) => setValue(input, answer[at >> 2]?.[at % 4]));
  }
  function draw({ boxes }) {
    if (!body.children.length)
      body.append(
        ...boxes
          .filter((box) => !box.key)
          .toSorted((a, b) => a.node - b.node)
          .map(row),
      );
    controls(answer);
  }
  return { element: div("scrolls", table), controls, draw };
}

ANSWERING.write = (stage, posed, change, check) => {
  const words = h("textarea", {
    class: "sg-mono",
    rows: 3,
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "Words such as c_dog xp_3, with spaces between them",
    oninput: () => change(words.value),
    onkeydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && check(),
  });
  const canvas = new Canvas(div("grid"), {
    grid: true,
    title: "The picture, dashed, and the boxes that your words make",
  });
  const [read, narration] = [div("read"), h("p", { class: "sg-muted" })];
  const corners = h(
    "ul",
    { class: "corners" },
    posed.corners.map((box) => h("li", {}, chips([box]), box.corners)),
  );
  fill(stage, {}, [
    div(
      "pair wider grow",
      canvas.element,
      div(
        "column scrolls",
        tripletList(posed),
        div("", caption("Each dashed box, from its top left to its bottom right (x, y)"), corners),
        caption("Your words draw solid boxes as you type."),
      ),
    ),
    field("Your words", words),
    read,
    narration,
  ]);
  return {
    controls: (answer) => setValue(words, answer),
    draw(reply, checked) {
      canvas.show(reply.picture, 200);
      refill(read, chips(reply.words.map((word) => ({ ...word, wrong: checked && word.wrong }))));
      refill(
        narration,
        reply.stopped
          ? h("span", { class: "stopped" }, `Reading stops at ${reply.stopped}.`)
          : reply.narration || "No word has been read yet.",
      );
    },
  };
};

ANSWERING.place = (stage, posed, change) => {
  const [canvas, table] = [dragCanvas("Your boxes", change), boxTable(change)];
  const segments = [{ text: "canvas", words: [posed.canvas] }, ...posed.segments];
  fill(stage, {}, [
    div(
      "sg-words given",
      segments.map(({ text, words }) => div("sg-segment", caption(text), chips(words))),
    ),
    div("pair wider grow", canvas.element, div("column", table.element, caption(DRAG_HELP))),
  ]);
  return {
    controls: table.controls,
    draw({ picture }) {
      canvas.show(picture);
      table.draw(picture);
    },
  };
};

ANSWERING.match = (stage, posed, change) => {
  const [canvas, table] = [dragCanvas("Your boxes over the reference", change), boxTable(change)];
  const [panel, explorer] = [new ScorePanel(div("")), new NgramExplorer(div(""), call)];
  let compared;
  const explain = () => list.open && explorer.show(compared);
  const list = h(
    "details",
    { ontoggle: explain },
    h("summary", {}, "The list of n-grams: see what matches, and why"),
    explorer.element,
  );
  fill(stage, {}, [
    div("pair wide grow tall", canvas.element, div("column", panel.element, table.element, caption(DRAG_HELP))),
    list,
  ]);
  return {
    controls: table.controls,
    draw({ picture, score, pair }) {
      canvas.show(picture);
      table.draw(picture);
      panel.show(score);
      compared = pair;
      explain();
    },
  };
};
