// The contents, turning the pages, and the presenter view. A page's address is { lesson } or { exercise }.

const COURSE = [
  ...Object.keys(data.lessons).map((lesson) => ({ lesson })),
  ...data.exercises.map(({ id }) => ({ exercise: id })),
];
let page;

const nameOf = ({ lesson, exercise }) => lesson ?? exercise.id ?? exercise;
const placeInCourse = () => COURSE.findIndex((address) => nameOf(address) === nameOf(page.link));
const hasNext = () => placeInCourse() >= 0 && placeInCourse() < COURSE.length - 1;

function turn(direction) {
  const address = placeInCourse() >= 0 && COURSE[placeInCourse() + direction];
  if (address) go(address);
}

function pageAt({ lesson, exercise }, linked) {
  const known = data.exercises.find(({ id }) => id === (exercise?.id ?? exercise));
  if (known || exercise?.id) return exercisePage(known ?? exercise);
  if (lesson === "teachers") return teacherPage();
  if (typeof lesson === "string" && Object.hasOwn(data.lessons, lesson)) return lessonPage(lesson, linked);
  if (lesson || exercise)
    studio.toast("The link names no lesson or exercise that is here, so this is the first lesson.", "bad");
  return lessonPage(COURSE[0].lesson);
}

/** Open a page. `linked` is the lesson's state that a link brought; the focus follows only a user's own move. */
function go(address, { linked, focus = true } = {}) {
  page = pageAt(address, linked);
  for (const key of ["lesson", "exercise", "learn"]) studio.state.set(key, page.link[key]);
  const [place, lessons] = [placeInCourse(), Object.keys(data.lessons).length];
  const number = place < 0 ? "" : place < lessons ? `Lesson ${place + 1}` : `Exercise ${place + 1 - lessons}`;
  const heading = h("h2", { tabindex: -1 }, number && h("small", {}, number), h("span", {}, page.title));
  refill(
    $(".top"),
    heading,
    page.tools,
    button("Link", () => offerPage(page.link, "Link to this page"), { icon: "link", text: true }),
    presentButton,
    button("Previous lesson or exercise", () => turn(-1), { icon: "back", disabled: place <= 0 }),
    button("Next lesson or exercise", () => turn(1), { icon: "forward", disabled: !hasNext() }),
  );
  refill($(".body"), page.content);
  $(".contents details").open = !narrow.matches;
  drawContents();
  if (focus) heading.focus();
  return page.open();
}

const narrow = matchMedia("(max-width: 1100px)");
narrow.addEventListener("change", () => ($(".contents details").open = !narrow.matches));
const entries = div("entries");

function drawContents() {
  const entry = (address, mark, text, solved) =>
    h(
      "button",
      {
        type: "button",
        onclick: () => go(address),
        "data-solved": solved,
        "aria-current": nameOf(address) === nameOf(page.link) && "page",
      },
      h("i", {}, solved ? "✓" : mark),
      h("span", {}, text),
    );
  const all = attempts.all();
  const own = Object.values(all).filter((attempt) => attempt?.exercise);
  refill(
    entries,
    h("h3", {}, "Lessons"),
    Object.entries(data.lessons).map(([lesson, { short }], at) => entry({ lesson }, `${at + 1}`, short)),
    h("h3", {}, "Exercises"),
    data.exercises.map(({ id, exercise }, at) => entry({ exercise: id }, `${at + 1}`, exercise.title, all[id]?.solved)),
    own.map(({ exercise, title, solved }) => entry({ exercise }, "+", title, solved)),
    h("h3", {}, "For teachers"),
    entry({ lesson: "teachers" }, "+", "Make an exercise"),
  );
}

function offerToForget() {
  const forget = () => {
    attempts.clear();
    dialog.close();
    go(page.link);
  };
  const dialog = studio.dialog(
    "Forget my answers?",
    h(
      "p",
      {},
      "This removes every answer from this browser, as on a shared computer. Download them first if you need them.",
    ),
    div(
      "sg-row",
      button("Forget them", forget, { class: "sg-primary" }),
      button("Keep them", () => dialog.close()),
    ),
  );
}

function present(on) {
  element.classList.toggle("presenting", on);
  presentButton.ariaPressed = on;
  studio.state.set("present", on ? "1" : null);
}
const presenting = () => element.classList.contains("presenting");
const presentButton = button("Present", () => present(!presenting()), {
  icon: "enlarge",
  text: true,
  title: "Large type. Page Down and Page Up go through the questions, and Escape ends it.",
});

addEventListener("keydown", (event) => {
  if (studio.tab !== "learn" || !presenting() || $("dialog")) return;
  const direction = { PageDown: 1, PageUp: -1 }[event.key];
  if (event.key === "Escape") present(false);
  if (!direction) return;
  event.preventDefault();
  if (!page.step?.(direction)) turn(direction);
});

$(".contents").append(
  h(
    "details",
    {},
    h("summary", {}, "Lessons and exercises"),
    entries,
    div(
      "tools",
      studio.uploadButton(
        "Open an exercise",
        async (file) => {
          const exercise = await call("read_exercise", { file });
          if (exercise) go({ exercise });
        },
        { class: "sg-quiet" },
      ),
      button("Forget my answers", offerToForget, { icon: "cross", text: true, class: "sg-quiet" }),
    ),
  ),
);
present(studio.state.get("present") === "1");

const linked = studio.state.get("learn");
go(
  { lesson: studio.state.get("lesson") ?? linked?.lesson, exercise: studio.state.get("exercise") },
  { linked, focus: false },
);
return {
  get saveAsFile() {
    return page.saveAsFile;
  },
};
