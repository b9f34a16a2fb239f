const part = (name) => element.querySelector(`[data-part="${name}"]`);
const MEASURES = {
  "SLEU 0.5": "SLEU, where boxes match at an IoU of 0.5",
  "SLEU 0.25": "SLEU, where boxes match at an IoU of 0.25",
  "SLEU 0.75": "SLEU, where boxes match at an IoU of 0.75",
  "mean IoU": "The overlap of each box with its reference, with no shift",
  "rules kept": "The share of layouts that show every relation as typed",
};

function drawBars({ systems, count }) {
  const measure = part("measure").value;
  const longest = Math.max(...Object.values(systems).map((own) => own[measure].interval[1]));
  const across = (value) => `${(100 * value) / longest}%`;
  part("about").textContent =
    `${MEASURES[measure]}, on ${count.toLocaleString("en")} Visual Genome graphs that no model trained on. ` +
    "Longer is better, and the line is the 95% interval.";
  const bars = Object.entries(systems).map(([name, own]) => {
    const {
      mean,
      interval: [low, high],
    } = own[measure];
    const track = h(
      "div",
      { class: "results-track" },
      h("div", { class: "results-mean", style: `width: ${across(mean)}` }),
      h("div", { class: "results-interval", style: `left: ${across(low)}; width: ${across(high - low)}` }),
    );
    return h("div", { class: "results-bar" }, h("b", {}, name), track, h("span", {}, mean.toFixed(4)));
  });
  part("bars").replaceChildren(...bars);
}

function cell(text) {
  const [figure, aside] = text.split(" (");
  return h("td", {}, figure, ...(aside ? [h("small", {}, aside.slice(0, -1))] : []));
}

function table({ title, header, rows }) {
  const lines = rows.map((row) =>
    h("tr", { class: row.includes("as published") ? "results-published" : "" }, ...row.map(cell)),
  );
  const grid = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, ...header.map((name) => h("th", { scope: "col" }, name)))),
    h("tbody", {}, ...lines),
  );
  const details = h("details", {}, h("summary", {}, title), h("div", { class: "results-scroll", tabindex: 0 }, grid));
  details.open = header[0] === "Claim";
  return details;
}

const results = await call("published", {}, { at: part("summary") });
if (results) {
  part("measure").append(...Object.keys(MEASURES).map((name) => h("option", {}, name)));
  part("measure").onchange = () => drawBars(results);
  drawBars(results);
  part("tables").append(...results.tables.map(table));
  for (const [name, source] of Object.entries(results.figures)) part(name).src = source;
}
