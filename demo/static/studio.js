// The frame: tabs, the theme, links and messages. Tabs reach it as `studio`.

const listeners = new EventTarget();
const panels = new Map(); // tab id -> { panel, mount }
const tabList = element.querySelector("[role=tablist]");

const studio = {
  state,
  linkTo,
  uploadButton,
  save,
  showError,
  tab: null, // the id of the tab in view
  scene: null, // the Build tab's scene, as scene JSON; null while it has no layout

  /** Hear "scene" (the Build tab's scene changed), "tab" (another tab came into view), or a tab's own events. */
  on: (type, listener) => listeners.addEventListener(type, (event) => listener(event.detail)),
  emit: (type, detail) => listeners.dispatchEvent(new CustomEvent(type, { detail })),

  /** Hand the Build tab a graph, as scene JSON or as text. Resolves to its scene once laid out, or to null. */
  async build(graph) {
    return (await panels.get("build").mounted).open(graph);
  },

  show(id) {
    studio.tab = id;
    for (const tab of tabList.children) {
      const selected = tab.dataset.tab === id;
      fill(tab, { "aria-selected": `${selected}`, tabindex: selected ? 0 : -1 });
    }
    for (const [other, { panel }] of panels) panel.hidden = other !== id;
    if (panels.has(id)) panels.get(id).mounted ??= panels.get(id).mount();
    state.set("tab", id);
    studio.emit("tab", id);
  },

  /** Called for each tab as Gradio draws it. A tab starts when first shown; Build starts at once, as others read it. */
  register(id, panel, script) {
    const call = (name, ...rest) => callPython(name.includes(".") ? name : `${id}.${name}`, ...rest);
    const entry = { panel, mount: () => script(panel, call) };
    panels.set(id, entry);
    fill(panel, { role: "tabpanel", "aria-labelledby": `tab-button-${id}`, hidden: id !== studio.tab });
    if (id === studio.tab || id === "build") entry.mounted = entry.mount();
  },

  toast(message, kind = "") {
    const toast = fill(element.querySelector(".sg-toast"), { hidden: false, "data-kind": kind });
    toast.textContent = message;
    clearTimeout(studio.toastTimer);
    studio.toastTimer = setTimeout(() => (toast.hidden = true), kind ? 9000 : 4000);
  },

  /** A modal dialog inside the tab in view. It is removed when closed. */
  dialog(title, ...content) {
    const close = button("Close", () => dialog.close(), { icon: "cross", class: "sg-quiet" });
    const dialog = h(
      "dialog",
      {
        class: "sg-dialog",
        "aria-label": title,
        onclose: () => dialog.remove(),
        onclick: (event) => event.target === dialog && dialog.close(),
      },
      h("div", {}, h("div", { class: "sg-heading" }, h("h2", {}, title), close), content),
    );
    panels.get(studio.tab).panel.append(dialog);
    dialog.showModal();
    return dialog;
  },

  /** Show a link, and copy it where the browser allows: it does not on a classroom's plain HTTP. */
  async offerLink(link, title = "Link to this page") {
    const field = h("input", { type: "text", class: "sg-link", readonly: true, value: link, "aria-label": "Link" });
    const status = h("p", { class: "sg-muted" }, "Copy the link. It holds the work itself; the server stores nothing.");
    studio.dialog(title, field, status);
    field.focus();
    field.select();
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    if (copied) status.textContent = status.textContent.replace("Copy the link", "Copied");
  },

  async start() {
    element.closest(".gradio-container").classList.add("sg-page");
    element.closest("main, .gradio-container").classList.add("sg");
    drawHeader();
    await state.load();
    addEventListener("hashchange", () => state.follow());
    studio.show(config.tabs.find(({ id }) => id === state.get("tab"))?.id ?? config.tabs[0].id);
  },
};

/** Link to everything or, failing that, to the tab in view. A scene too large even for that is saved as a file. */
async function share() {
  const own = state.get(studio.tab);
  const link = (await linkTo(state.values)) ?? (own && (await linkTo({ tab: studio.tab, [studio.tab]: own })));
  if (link) return studio.offerLink(link);
  const [shown, build] = await Promise.all([studio.tab, "build"].map((id) => panels.get(id).mounted));
  await (shown?.saveAsFile ?? build.saveAsFile)();
  studio.toast("This scene is too large for a link, so it was saved as a file. Upload opens it again.", "note");
}

function drawHeader() {
  tabList.append(
    ...config.tabs.map(({ id, title }) =>
      h(
        "button",
        {
          type: "button",
          role: "tab",
          "data-tab": id,
          id: `tab-button-${id}`,
          "aria-controls": `tab-${id}`,
          onclick: () => studio.show(id),
        },
        title,
      ),
    ),
  );
  tabList.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const tabs = [...tabList.children];
    const next = tabs.at((tabs.indexOf(event.target) + step) % tabs.length);
    next.focus();
    next.click();
  });
  const dark = stored("dark", undefined, "localStorage"); // until it is chosen, Gradio follows the system
  if (dark !== null) document.body.classList.toggle("dark", dark);
  const switchTheme = () => stored("dark", document.body.classList.toggle("dark"), "localStorage");
  element
    .querySelector(".sg-header-tools")
    .append(
      button("Share", share, { icon: "link", text: true }),
      button("Switch between light and dark", switchTheme, { icon: "moon" }),
    );
}
