// A SLEU score with its parts. Python works out every number; this only sets them out.

const GRAMS = ["Unigrams", "Bigrams", "Trigrams"];
const counted = (number) => number.toLocaleString("en");
/** Three places, but never 0.000 or 1.000 for a number that is neither. */
const threePlaces = (value) =>
  value > 0 && value < 0.0005 ? value.toPrecision(1) : (value < 1 ? Math.min(value, 0.999) : value).toFixed(3);

/** The score, p1 to p3, the formula with its numbers, and the reason for a zero. */
class ScorePanel {
  constructor(element) {
    this.element = element;
    element.classList.add("sleu-panel");
  }

  /** Show the `score` that `sleu.score_layout` returns or, given null, the `hint`. */
  show(score, hint = "") {
    const total = h(
      "p",
      { class: "sleu-total" },
      "SLEU ",
      h("output", {}, score ? threePlaces(score.value) : "–"),
      h("span", { class: "sg-caption" }, "0 to 1: how closely the layout matches a reference"),
    );
    if (!score) return this.element.replaceChildren(total, h("p", { class: "sg-muted" }, hint));
    const { accuracies, matches, totals, whyZero } = score;
    const order = totals.length;
    const meanings = ["unigrams (triplets) match", "bigrams (pairs) match", "trigrams (threes) match"];
    const bars = accuracies.map((share, at) =>
      h(
        "div",
        { class: "sg-bar", style: `--share: ${100 * share}%` },
        h(
          "span",
          {},
          h("b", {}, "p", h("sub", {}, `${at + 1}`)),
          ` ${counted(matches[at])} of ${counted(totals[at])} ${meanings[at]}`,
        ),
        h("b", { "data-accuracy": at + 1 }, threePlaces(share)),
      ),
    );
    const root = (factors) => {
      const product = factors.flatMap((factor, at) => (at ? [" × ", factor] : [factor]));
      return h("span", {}, order > 1 ? ["(", product, ")", h("sup", {}, `1/${order}`)] : product);
    };
    const formula = h(
      "p",
      { class: "sleu-formula" },
      root(totals.map((_, at) => ["p", h("sub", {}, `${at + 1}`)])),
      " = ",
      root(totals.map((all, at) => `${counted(matches[at])}/${counted(all)}`)),
      " = ",
      h("b", {}, threePlaces(score.value)),
    );
    const shorter = ["One triplet makes no pairs", "Two triplets make no set of three"][order - 1];
    refill(
      this.element,
      total,
      bars,
      formula,
      shorter && h("p", { class: "sg-caption" }, `${shorter}, so the product stops at p${order}.`),
      whyZero && h("p", { class: "sg-note sleu-why" }, h("b", {}, "Why 0? "), whyZero),
    );
  }
}
