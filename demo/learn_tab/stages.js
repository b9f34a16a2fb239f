// What each lesson shows. A stage fills its element, calls `change` with a part of the lesson's state, and returns
// { controls(state), draw(reply, state, glide) }: the first runs at once, and the second with Python's answer.

const STAGES = {};

/** A Player whose finished picture can be dragged, and carries the marks of the last `load`. */
function markedPlayer(stage, onMove) {
  let [marks, duration] = [[], 0];
  const onStep = (position, step) =>
    position && !step && player.canvas.show({ ...player.canvas.picture, marks }, duration);
  const player = new Player(div("transport"), { stage, editable: true, onMove, onStep });
  const load = (reply, glide) => {
    [marks, duration] = [reply.marks, glide];
    player.load(reply.playback, { glide: glide > 0 });
    duration = 0;
  };
  return { player, load };
}

STAGES.fragments = (stage, change) => {
  const triplets = h("textarea", { rows: 6, spellcheck: "false", oninput: () => change({ triplets: triplets.value }) });
  const [graph, rows, summary] = [div("sg-graph"), div("fragments"), h("p", { class: "summary" })];
  const source = div("column errors", field("Triplets, one a line", triplets));
  fill(stage, {}, [div("pair wide grow", div("column", source, rows, summary), graph)]);
  linkHover(stage);
  return {
    controls: (state) => setValue(triplets, state.triplets),
    draw({ graph: drawing, fragments, objects, bricks }) {
      graph.innerHTML = drawing; // graph_svg escapes the names
      refill(
        rows,
        div("", caption("The model reads fragments"), h("span"), caption("and answers with boxes")),
        fragments.map(({ words, boxes }, segment) =>
          h(
            "div",
            { "data-segment": segment },
            div("", chips(words)),
            "→",
            div("", chips(boxes.map((box) => ({ ...box, text: `▭ ${box.text}` })))),
          ),
        ),
      );
      const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
      summary.textContent = `${count(fragments.length, "fragment")}: ${count(bricks, "box", "boxes")} for ${count(objects, "object")}.`;
    },
  };
};

STAGES.bricks = (stage, change) => {
  let box;
  const name = h("input", {
    type: "text",
    maxlength: 40,
    "aria-label": "c",
    oninput: () => change({ name: name.value }),
  });
  const imgar = slider("imgar", data.ranges.imgar, (value) => change({ imgar: value }));
  const sides = ["xp", "yp", "w", "h"].map((type, at) =>
    slider(type, data.ranges[type], (value) => change({ box: box.with(at, value) })),
  );
  const [grid, notes] = [div("grid"), div("")];
  const { player, load } = markedPlayer(grid, (_, moved) => change({ box: moved }));
  const meanings = ["the canvas's shape", "class", "left edge", "top edge", "width", "height"];
  const controls = [imgar, h("label", { class: "slider" }, h("span", {}, "c"), name), ...sides];
  fill(stage, {}, [
    div(
      "pair grow",
      div(
        "column errors words",
        controls.map((control, at) => div("", caption(meanings[at]), control)),
        notes,
      ),
      grid,
    ),
    player.element,
  ]);
  return {
    controls(state) {
      ({ box } = state);
      imgar.show(state.imgar);
      setValue(name, state.name);
      sides.forEach((side, at) => side.show(box[at]));
    },
    draw(reply, _, glide) {
      load(reply, glide);
      refill(
        notes,
        reply.notes.map((note) => h("p", { class: "sg-note" }, note)),
      );
    },
  };
};

STAGES.relative = (stage, change) => {
  let boxes;
  const together = h("input", { type: "checkbox", onchange: () => change({ together: together.checked }) });
  /** The other box follows a move, though not a change of size, as far as both stay on the canvas. */
  function move(node, box) {
    const { width, height } = player.canvas.picture;
    const carried = together.checked && String(box.slice(2)) === String(boxes[node].slice(2));
    if (!carried) return change({ boxes: boxes.with(node, box) });
    const [dx, dy] = [width, height].map((limit, axis) =>
      boxes.reduce(
        (shift, own) => clamp(shift, -own[axis], limit - own[axis] - own[axis + 2]),
        box[axis] - boxes[node][axis],
      ),
    );
    change({ boxes: boxes.map(([x, y, w, h]) => [x + dx, y + dy, w, h]) });
    const { picture } = player.canvas;
    player.canvas.show({ ...picture, boxes: picture.boxes.map((item) => ({ ...item, box: boxes[item.node] })) });
  }
  const [grid, spellings] = [div("grid grow"), div("spellings")];
  const { player, load } = markedPlayer(grid, move);
  fill(stage, {}, [
    h("label", { class: "sg-row" }, together, "Move the two together"),
    grid,
    spellings,
    player.element,
  ]);
  player.stream.hidden = true;
  linkHover(stage);
  return {
    controls(state) {
      ({ boxes, together: together.checked } = state);
    },
    draw(reply, _, glide) {
      load(reply, glide);
      refill(
        spellings,
        [
          ["relative", "Relative, as in BACS"],
          ["absolute", "Absolute"],
        ].map(([kind, title]) =>
          h(
            "div",
            { "data-spelling": kind },
            caption(
              h("b", {}, title),
              ` · ${reply[kind].filter(({ changed }) => changed).length} of 10 words have changed`,
            ),
            chips(reply[kind]),
          ),
        ),
      );
    },
  };
};

STAGES.merging = (stage, change) => {
  const bricks = dragCanvas("The sheep's bricks", (boxes) => change({ boxes }));
  const [merged, sequence, working] = [div("grid"), div("sequence"), div("working sg-mono")];
  const player = new Player(div("transport"), { stage: merged, title: "The merged layout" });
  const name = choice({ sheep: "c_sheep", goat: "c_goat" }, (value) => change({ name: value }));
  const another = choice({ false: "the same sheep", true: "another sheep" }, (value) =>
    change({ another: value === "true" }),
  );
  fill(stage, {}, [
    div("sg-row", field("Brick 3 is", name), field("Brick 5 is for", another)),
    div(
      "thirds grow",
      div("column", caption("Bricks 1, 3 and 5 (dashed), and the merged sheep"), bricks.element),
      div("column", caption("The layout, merged"), merged),
    ),
    working,
    div("", caption("Node sequence: whose each brick is"), sequence),
    player.element,
  ]);
  for (const linked of [merged, sequence, player.element]) linkHover(linked);
  return {
    controls(state) {
      name.value = state.name;
      another.value = state.another;
    },
    draw(reply, _, glide) {
      bricks.show(reply.bricks, glide);
      refill(sequence, chips(reply.sequence));
      refill(
        working,
        reply.working.map((line) => h("span", {}, line)),
      );
      player.load(reply.playback, { glide: glide > 0 });
    },
  };
};

STAGES.scoring = (stage, change) => {
  const canvas = dragCanvas("Your layout over the reference", (boxes) => change({ boxes }));
  const threshold = slider("IoU threshold", [0.05, 1, 0.05], (iou) => change({ iou }));
  const panel = new ScorePanel(div(""));
  const explorer = new NgramExplorer(div(""), call, { onView: ({ n, row }) => change({ n, row }, { redraw: false }) });
  fill(stage, {}, [div("pair wide grow", canvas.element, div("column", panel.element, threshold)), explorer.element]);
  return {
    controls: (state) => threshold.show(state.iou),
    draw(reply, { n, row }, glide) {
      canvas.show(reply.picture, glide);
      panel.show(reply.score);
      Object.assign(explorer.view, { n, row }, glide && { matched: null, page: 0 });
      explorer.show(reply.pair, glide > 0);
    },
  };
};
