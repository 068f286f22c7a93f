// A lesson: choose it, wait for the tablets, watch it, and offer its report.

import { $, h, patch } from "./dom.js";
import { reportButtons } from "./host-classes.js";
import { kept } from "./kept.js";
import { t } from "./words.js";

export function lessonCard(send) {
  let latest = null;
  let waiting = false; // for tablets. Only the teacher knows when the last has joined

  function start() {
    const { game, preset } = $("year").selectedOptions[0].dataset;
    kept.preset = preset;
    waiting = !latest.can_teach;
    if (!waiting) send({ type: "lesson", class_id: JSON.parse($("class").value), game, preset });
    show(latest);
    $("now").scrollIntoView();
  }

  function show(message) {
    const { lessons, last_lesson: last, classes, stage, live, can_teach } = message;
    patch(
      $("year"),
      lessons.map(({ game, preset, label }) =>
        h("option", { "data-game": game, "data-preset": preset }, label),
      ),
    );
    if (last && JSON.stringify(last) !== JSON.stringify(latest?.last_lesson)) remember(last);
    if (!latest) preselect(lessons, classes);
    if (stage !== "lobby" && stage !== latest?.stage) waiting = false; // another game has begun
    latest = message;
    $("now").classList.toggle("waiting", waiting);
    $("begin").disabled = !can_teach;
    $("watching").hidden = !live;
    patch($("live"), live?.map(progress));
    const taught = stage === "done" && live && classes.find(({ id }) => id === last?.class_id);
    patch($("report"), taught ? reportButtons(taught.id) : []);
  }

  $("lesson").addEventListener("submit", (event) => {
    event.preventDefault();
    start();
  });
  $("begin").addEventListener("click", start);
  $("never-mind").addEventListener("click", () => {
    waiting = false;
    show(latest);
  });
  return show;
}

/** The box forgets a lesson on tablets when it restarts, so this browser remembers it too. */
function remember({ class_id, game, presets }) {
  // Year 1 and Kindergarten are the same to the box.
  const preset = presets.includes(kept.preset) ? kept.preset : presets[0];
  Object.assign(kept, { class_id, game, preset });
}

function preselect(lessons, classes) {
  if (classes.some(({ id }) => String(id) === String(kept.class_id)))
    $("class").value = kept.class_id;
  const at = lessons.findIndex(({ game, preset }) => game === kept.game && preset === kept.preset);
  $("year").selectedIndex = Math.max(at, 0);
}

function progress({ name, right, asked, last }) {
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, h("bdi", {}, name)),
    h(
      "td",
      {},
      h("progress", { max: asked || 1, value: right, "aria-hidden": "true" }),
      t("{right} of {asked}", { right, asked }),
    ),
    h("td", {}, last),
  );
}
