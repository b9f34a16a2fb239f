// The model, and how it is asked: the decoder, the seed, the rules and the canvas's shape.

const option = (name) => $(`[name=${name}]`);

async function showOptions() {
  const { model } = work;
  option("model").value = model;
  option("aspect").value = work.aspect ?? "";
  option("seed").value = work.seed;
  option("loose").checked = work.loose;
  if (known.model !== model) {
    const reply = await call("describe", { model }, { at: $(".advanced") });
    if (!reply || work.model !== model) return;
    known = { ...reply, model };
    option("decoder").replaceChildren(...known.decoders.map((name) => h("option", {}, name)));
  }
  const decoder = (option("decoder").value = work.decoder ?? known.decoders[0]);
  option("seed").disabled = decoder !== "sample";
  $(".about-options").textContent = `${data.models[model].about} ${data.decoders[decoder] ?? ""}`;
}

function setOptions(fields, showing) {
  adjust(fields, showing);
  showOptions();
}

option("model").append(
  ...Object.entries(data.models).map(([name, { missing }]) =>
    h("option", { value: name, disabled: !!missing, title: missing }, missing ? `${name} (not available)` : name),
  ),
);
option("aspect").append(...data.aspects.map(([text, value]) => h("option", { value: value ?? "" }, text)));
option("model").onchange = ({ target }) => setOptions({ model: target.value, decoder: null });
option("decoder").onchange = ({ target }) => setOptions({ decoder: target.value });
option("aspect").onchange = ({ target }) => setOptions({ aspect: Number(target.value) || null });
option("seed").onchange = ({ target }) => setOptions({ seed: clamp(Math.round(target.value), 0, target.max) });
option("loose").onchange = ({ target }) => setOptions({ loose: target.checked });

$(".advanced").addEventListener("toggle", ({ target }) => {
  $(".beside > .sg-insight").hidden = !target.open;
  player.explain();
  remember();
});
