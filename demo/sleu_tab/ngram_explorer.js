// The n-grams of a layout against one reference. Choosing one plays its alignment shift and gives each box's verdict.

const verdictMark = (good, text) =>
  h("span", { class: "sleu-verdict", "data-good": good }, `${good ? "✓" : "✗"} ${text}`);

class NgramExplorer {
  static made = 0;
  static MEANINGS = [
    "A unigram is one triplet. Its subject is centred on the reference's; then the subject and the object must both overlap theirs.",
    "A bigram is any two triplets. Only their subjects count: they move together, and both must then overlap the reference's.",
    "A trigram is any three triplets. Only their subjects count: they move together, and all must then overlap the reference's.",
  ];

  /** `view` is { n, matched, page, row }; `onView` hears each change that the user makes to it. */
  constructor(element, call, { view, onView } = {}) {
    Object.assign(this, { element, call, onView, lane: `ngrams ${NgramExplorer.made++}` });
    this.view = { n: 1, matched: null, page: 0, row: 0, ...view };
    this.orders = GRAMS.map((name, at) => button(name, () => this.turn({ n: at + 1, page: 0 })));
    this.filter = choice(
      { null: "All", true: "Matches", false: "Misses" },
      (value) => this.turn({ matched: JSON.parse(value), page: 0 }),
      { "aria-label": "Which n-grams" },
    );
    this.pager = new Pager((page) => this.turn({ page }));
    this.meaning = h("p", { class: "sg-caption" });
    this.list = h("div", { class: "sleu-list", role: "group", "aria-label": "N-grams" });
    this.verdicts = h("div", { class: "sleu-verdicts", "aria-live": "polite" });
    const stage = h("div", { class: "sleu-stage" });
    const legend = h(
      "div",
      { class: "sg-row sg-caption sleu-legend" },
      h("i"),
      "prediction",
      h("i", { class: "dashed" }),
      "reference",
      button("Play the shift", () => this.play(), { icon: "play", text: true }),
    );
    this.detail = h("div", { class: "sleu-detail" }, stage, legend, this.verdicts);
    this.body = h(
      "div",
      { class: "sleu-explorer", hidden: true },
      h(
        "div",
        { class: "sleu-choices" },
        h("div", { class: "sg-row" }, this.orders),
        this.meaning,
        this.list,
        h("div", { class: "sg-row" }, this.filter, this.pager.element),
      ),
      this.detail,
    );
    element.append(this.body);
    this.canvas = new Canvas(stage, { title: "The n-gram over its reference" });
    linkHover(this.detail);
  }

  /** Explain { scene, reference, iou }, both scenes as JSON; null hides the list. It is safe to call on every drag. */
  async show(pair, play = false) {
    this.pair = pair;
    if (!pair) return void (this.body.hidden = true);
    const { row, ...paging } = this.view;
    const reply = await this.call("sleu.list_ngrams", { ...pair, ...paging }, { at: this.element, lane: this.lane });
    if (pair !== this.pair || !reply) return;
    const { n, page, rows, matches, totals } = (this.reply = reply);
    this.body.hidden = false;
    this.view = { ...this.view, n, page, row: clamp(this.view.row, 0, Math.max(rows.length - 1, 0)) };
    this.orders.forEach((order, at) => {
      fill(order, { "aria-pressed": `${at + 1 === n}`, disabled: at >= totals.length });
      order.lastChild.textContent =
        GRAMS[at] + (at < totals.length ? ` ${counted(matches[at])}/${counted(totals[at])}` : "");
    });
    this.filter.value = `${this.view.matched}`;
    this.meaning.textContent = NgramExplorer.MEANINGS[n - 1];
    this.pager.show(reply);
    this.list.replaceChildren(
      ...rows.map(({ relationships, triplets, matched }, at) => {
        const text = triplets.map((triplet, place) => [
          place ? " + " : "",
          h("small", {}, `#${relationships[place] + 1}`),
          triplet.replaceAll(", ", " "),
        ]);
        return h(
          "button",
          { type: "button", onclick: () => this.pick(at) },
          h("span", {}, text),
          verdictMark(matched, matched ? "match" : "miss"),
        );
      }),
    );
    if (!rows.length)
      this.list.append(
        h("p", { class: "sg-muted" }, this.view.matched ? "None of them matches." : "None of them misses."),
      );
    this.explain(play);
  }

  turn(change) {
    this.view = { ...this.view, row: 0, ...change };
    this.onView?.(this.view);
    this.show(this.pair, true);
  }

  pick(row) {
    this.view = { ...this.view, row };
    this.onView?.(this.view);
    this.explain(true);
  }

  explain(play) {
    const gram = (this.gram = this.reply.rows[this.view.row]);
    this.detail.style.visibility = gram ? "" : "hidden";
    if (!gram) return void this.canvas.show(null);
    [...this.list.children].forEach((item, at) => fill(item, { "aria-pressed": `${at === this.view.row}` }));
    const threshold = this.pair.iou.toFixed(2);
    const rows = gram.boxes.map(({ node, label, colour, role, iou, verdict }) => {
      const measured = {
        match: `IoU ${iou.toFixed(2)} ≥ ${threshold}`,
        "low IoU": `IoU ${iou.toFixed(2)} < ${threshold}`,
      };
      return h(
        "li",
        { "data-node": node, colour },
        h("span", {}, label, h("span", { class: "sg-muted" }, ` ${role}`)),
        verdictMark(verdict === "match", measured[verdict] ?? verdict),
      );
    });
    this.verdicts.replaceChildren(h("p", {}, gram.shift), h("ul", {}, rows));
    play ? this.play() : this.canvas.show(gram.after);
  }

  /** Hold the boxes where they were predicted, then slide them. With reduced motion they jump. */
  async play() {
    const { before, after } = this.gram;
    this.canvas.show(before);
    const turn = this.canvas.turn;
    await new Promise((resolve) => setTimeout(resolve, 550));
    if (this.canvas.turn !== turn) return;
    const sliding = { ...after, boxes: after.boxes.map((box, at) => ({ ...box, label: before.boxes[at].label })) };
    if (await this.canvas.show(sliding, 900)) this.canvas.show(after);
  }
}
