// A lesson: its text and questions beside its stage. Python's function of the lesson's name works out what is shown.

const lessonStates = notebook("lessons", "sessionStorage");

/** `start`, with those values of `saved` that are of the same type. Python checks the rest. */
function restored(start, saved) {
  const type = (value) => Object.prototype.toString.call(value);
  return Object.fromEntries(
    Object.entries(start).map(([key, value]) => [key, type(saved?.[key]) === type(value) ? saved[key] : value]),
  );
}

function lessonPage(id, linked) {
  const { title, text, start, questions } = data.lessons[id];
  const stage = h("div", { class: "stage", "data-lesson": id });
  let state = {};

  async function change(part, { redraw = true, glide = 0 } = {}) {
    const next = { ...state, ...part };
    if (!glide && JSON.stringify(next) === JSON.stringify(state)) return;
    state = next;
    const edited = JSON.stringify(state) === JSON.stringify(start) ? undefined : state;
    lessonStates.set(id, edited);
    studio.state.set("learn", edited && { lesson: id, ...edited });
    view.controls(state);
    const reply = redraw && (await call(id, state, { at: stage.querySelector(".errors") ?? stage }));
    if (reply && stage.isConnected) view.draw(reply, state, glide);
  }
  const view = STAGES[id](stage, change);

  let asked = -1;
  function ask(index) {
    asked = index;
    items.forEach((item, at) => {
      item.lastChild.hidden = at !== index;
      item.firstChild.ariaExpanded = at === index;
    });
    change({ ...start, ...questions[index]?.state }, { glide: 500 });
  }
  const items = questions.map((question, at) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", "aria-expanded": "false", onclick: () => ask(asked === at ? -1 : at) },
        h("span", {}, prose(question.ask)),
        h("span", { class: "reveal" }, "Show me"),
      ),
      h("p", { hidden: true }, prose(question.answer)),
    ),
  );

  return {
    title,
    link: { lesson: id },
    tools: [button("Reset", () => ask(-1), { icon: "undo", text: true })],
    content: [
      div(
        "guide",
        text.map((paragraph) => h("p", {}, prose(paragraph))),
        h("h3", {}, "Guess first, then try it"),
        h("ol", { class: "questions" }, items),
      ),
      stage,
    ],
    open: () => change(restored(start, linked ?? lessonStates.get(id))),
    /** Go to the next or the previous question; false if there is none. */
    step(direction) {
      const index = asked + direction;
      if (index < -1 || index >= questions.length) return false;
      ask(index);
      return true;
    },
  };
}
