// A lesson: choose it, wait for the tablets, and offer its report.

import { kept } from "./browser.js";
import { $, $select, h, patch } from "./dom.js";
import { sure } from "./host-asking.js";
import { answersLink, reportButtons } from "./host-classes.js";
import { takeFollowUp } from "./host-follow-up.js";
import { t } from "./words.js";

/** @import { FromHost, HostPage, LastLesson, LessonOffer } from "./protocol.js" */
/** @import { SchoolClass } from "./protocol.js" */

/** @param {(message: FromHost) => void} send */
export function lessonCard(send) {
  /** @type {HostPage} Undefined until the first message, when the form is still empty. */
  let latest;
  let waiting = false; // for tablets. Only the teacher knows when the last has joined
  let followUp = takeFollowUp(); // it takes the place of the form's lesson, until it has been sent

  async function followTheLink() {
    const question = t("Start a short lesson for the pupils whom the report names?");
    if (followUp?.isFromTheReport || (await sure(question, t("Begin")))) await start();
    if (!waiting) followUp = null;
  }

  async function start() {
    const isOn =
      /playing|paused/.test(latest.stage) || /^night/.test(latest.table.scene?.name ?? "");
    const question = t("End the game that is on, and start the lesson?");
    if (isOn && latest.can_teach && !(await sure(question, t("Yes, end it")))) return;
    const { game = "", preset = "" } = $select("year").selectedOptions[0].dataset;
    kept.preset = preset;
    waiting = !latest.can_teach;
    const class_id = JSON.parse($select("class").value);
    if (!waiting) send(followUp?.lesson ?? { type: "lesson", class_id, game, preset });
    show(latest);
    $("now").scrollIntoView();
  }

  /** @param {HostPage} message */
  function show(message) {
    const { lessons, last_lesson: last, classes, stage, live, quizzed, can_teach, kiosk } = message;
    patch(
      $("year"),
      lessons.map(({ game, preset, label }) =>
        h("option", { "data-game": game, "data-preset": preset }, label),
      ),
    );
    if (last && JSON.stringify(last) !== JSON.stringify(latest?.last_lesson)) remember(last);
    if (!latest) preselect(lessons, classes);
    if (!latest && followUp) setTimeout(followTheLink);
    if (stage !== "lobby" && stage !== latest?.stage) waiting = false; // another game has begun
    latest = message;
    $("now").classList.toggle("waiting", waiting);
    $("begin").toggleAttribute("disabled", !can_teach);
    $("teaching").hidden = kiosk;
    const taught = stage === "done" && live && classes.find(({ id }) => id === last?.class_id);
    if (quizzed) patch($("report"), stage === "done" && answersLink(quizzed));
    else patch($("report"), taught ? reportButtons(taught.id) : []);
  }

  $("lesson").addEventListener("submit", (event) => {
    event.preventDefault();
    followUp = null;
    start();
  });
  $("begin").addEventListener("click", start);
  $("never-mind").addEventListener("click", () => {
    waiting = false;
    show(latest);
  });
  return show;
}

/**
 * The box forgets a lesson on tablets when it restarts, so this browser remembers it too.
 * @param {LastLesson} lesson
 */
function remember({ class_id, game, presets }) {
  // Year 1 and Kindergarten are the same to the box.
  const preset = presets.find((each) => each === kept.preset) ?? presets[0];
  Object.assign(kept, { class_id, game, preset });
}

/**
 * @param {LessonOffer[]} lessons
 * @param {SchoolClass[]} classes
 */
function preselect(lessons, classes) {
  if (classes.some(({ id }) => String(id) === String(kept.class_id)))
    $select("class").value = String(kept.class_id);
  const at = lessons.findIndex(({ game, preset }) => game === kept.game && preset === kept.preset);
  $select("year").selectedIndex = Math.max(at, 0);
}
