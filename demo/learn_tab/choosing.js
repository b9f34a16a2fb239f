// The stages of the two lessons on the model.

const DECODERS = {
  greedy: "the likeliest word",
  beam: "the best of several tries",
  sample: "a random draw",
  search: "aims at expected SLEU",
};

const FIRST_BOX = 6; // the word that ends it, where there is both a box and a choice to see

const graphChoice = (onChoose) =>
  choice(
    data.graphs.map((text) => text.replaceAll(",", "").replaceAll("\n", "; ")),
    (value) => onChoose(Number(value)),
  );

const thumbnail = (title) => new Canvas(h("div", { class: "thumbnail", inert: true }), { labels: false, title });

function scientific(logarithm) {
  const [digits, power] = Math.exp(logarithm).toExponential(1).split("e");
  return [`${digits} × 10`, h("sup", {}, `${Number(power)}`.replace("-", "−"))];
}

STAGES.choosing = (stage, change) => {
  let state, playback, resume;
  const graph = graphChoice((value) => change({ graph: value, prefix: "" }));
  const beam = slider("Beam width", [1, 16], (value) => change({ beam: value, decoder: "beam" }));
  const again = button("Draw again", () => change({ seed: state.seed + 1, decoder: "sample" }));
  const release = button("Undo my words", () => change({ prefix: "" }), { icon: "undo", text: true });
  const cards = Object.entries(DECODERS).map(([name, meaning]) => {
    const [canvas, figures] = [thumbnail(name), div("figures")];
    const card = h(
      "button",
      { type: "button", class: "decoder", "data-decoder": name, onclick: () => change({ decoder: name }) },
      h("b", {}, name),
      caption(meaning),
      canvas.element,
      figures,
    );
    return { name, card, canvas, figures };
  });

  const [grid, options] = [
    div("grid"),
    h("div", { class: "column options", role: "group", "aria-label": "Likely words" }),
  ];
  function showOptions(position, step) {
    if (!step?.insight)
      return refill(
        options,
        h("p", { class: "sg-muted" }, "Step to a word, or click one below, to see what else the model considered."),
      );
    const force = (word) => {
      resume = true;
      change({ prefix: [...playback.steps.slice(0, position - 1).map((earlier) => earlier.word), word].join(" ") });
    };
    const { probability, alternatives } = step.insight;
    const words = [[step.word, probability], ...alternatives].sort((a, b) => b[1] - a[1]);
    const rest = 1 - words.reduce((sum, [, share]) => sum + share, 0);
    refill(
      options,
      caption(`What could word ${position} be?`),
      words.map(([word, share]) =>
        h(
          "button",
          {
            type: "button",
            class: "sg-bar",
            style: `--share: ${100 * share}%`,
            "data-chosen": word === step.word,
            onclick: () => force(word),
          },
          h("span", { class: "sg-mono" }, word, word === step.word && " ✓"),
          h("span", {}, percent(share)),
        ),
      ),
      caption(
        alternatives.length
          ? `All other words together: ${percent(Math.max(rest, 0))}`
          : "No choice here: the graph, or an earlier brick, settles it.",
      ),
    );
  }
  const player = new Player(div("transport"), { stage: grid, onStep: showOptions });
  fill(stage, {}, [
    div("sg-row", field("Graph", graph), beam, again, release),
    div(
      "decoders",
      cards.map(({ card }) => card),
    ),
    caption(
      `Expected SLEU: the mean against ${data.samples} other samples. Photographs vary more, so real scores are lower.`,
    ),
    div("pair wide grow", grid, options),
    player.element,
  ]);
  return {
    controls(now) {
      state = now;
      graph.value = now.graph;
      beam.show(now.beam);
      release.hidden = !now.prefix;
      for (const { name, card } of cards) card.ariaPressed = name === now.decoder;
    },
    draw(reply) {
      const best = (key) => Math.max(...reply.decoders.map((row) => row[key]));
      const figure = (row, key, label, shown) =>
        h(
          "div",
          { "data-figure": key, "data-best": row[key] === best(key) },
          h("span", {}, label),
          h("span", {}, shown),
        );
      reply.decoders.forEach((row, at) => {
        cards[at].canvas.show(row.picture, 300);
        refill(
          cards[at].figures,
          figure(row, "logProbability", "probability", scientific(row.logProbability)),
          figure(row, "expected", "exp. SLEU", threePlaces(row.expected)),
        );
      });
      const position = resume ? player.position : (reply.departure ?? FIRST_BOX);
      player.load((playback = reply.playback), { position });
      if (resume) options.querySelector("[data-chosen]")?.focus();
      resume = false;
    },
  };
};

STAGES.guessing = (stage, change) => {
  const graph = graphChoice((value) => change({ graph: value, boxes: [] }));
  const canvas = dragCanvas("Your guess", (boxes) => change({ boxes }));
  const [total, notes] = [div("sleu-panel"), div("")];
  const bars = Object.keys(DECODERS).map((name) =>
    h(
      "button",
      { type: "button", class: "sg-bar", "data-decoder": name, onclick: () => change({ decoder: name, boxes: [] }) },
      h("span", {}, name),
      h("span"),
    ),
  );
  const [samples, legend, shown] = [div("samples"), caption(), []];
  fill(stage, {}, [
    div("sg-row", field("Graph", graph)),
    div(
      "pair wide grow",
      canvas.element,
      div("column options", total, caption("Start from a decoder's layout"), bars, notes),
    ),
    legend,
    samples,
  ]);
  return {
    controls: (state) => (graph.value = state.graph),
    draw(reply, state, glide) {
      canvas.show(reply.picture, glide);
      refill(
        total,
        h("p", { class: "sleu-total" }, "Expected SLEU ", h("output", {}, threePlaces(reply.expected))),
        h(
          "p",
          { class: "sg-muted" },
          `95% interval ${reply.interval.map(threePlaces).join(" to ")}. `,
          `It scores 0 against ${reply.zeros} of the ${data.samples} samples.`,
        ),
      );
      for (const bar of bars) {
        const { decoder } = bar.dataset;
        fill(bar, {
          style: `--share: ${100 * reply.decoders[decoder]}%`,
          "data-chosen": decoder === state.decoder && !state.boxes.length,
        });
        bar.lastChild.textContent = threePlaces(reply.decoders[decoder]);
      }
      refill(
        notes,
        reply.unmet.length > 0 &&
          h("p", { class: "sg-note" }, `This breaks a relation rule: ${reply.unmet.join("; ")}.`),
      );
      legend.textContent =
        `${reply.samples.length} of the ${data.samples} samples, each with your SLEU against it. ` +
        "Photographs vary more, so real scores are lower.";
      reply.samples.forEach(({ picture, score }, at) => {
        if (!shown[at]) samples.append(div("", (shown[at] = thumbnail(`Sample ${at + 1}`)).element, div("")));
        shown[at].show(picture);
        refill(samples.children[at].lastChild, verdictMark(score > 0, score.toFixed(2)));
      });
    },
  };
};
