// A tablet or a phone: its pupil's name, then a picture with big answers under it.

import {
  animal,
  badge,
  does,
  figures,
  fitted,
  h,
  headline,
  hearts,
  HOURGLASS,
  key,
  noVerdict,
  numberPad,
  padKeyOf,
  phrase,
  prefersThePad,
  preferThePad,
  t,
  taps,
  typeOnThePad,
} from "/static/kit.js";

import { CHOICES_SIGN, DOZING_FROG, HAND, LOUDSPEAKER, PAD_SIGN, STAR } from "./art.js";
import { rocket, shower } from "./goal.js";
import { greeting, ownStars, passOn, trail } from "./pupil.js";
import { choicesOnShow, picture, sizeFor, tally } from "./question.js";
import { correction, howToAnswer, lastWords, prompt, spelt } from "./words.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Data, Task } from "./data.js" */

/** @type {("A" | "B" | "C")[]} */
const KEYS = ["A", "B", "C"];

/** @type {(data: Data, context: Context) => Child} */
export function status({ progress, lives, phase }) {
  if (!progress || phase === "handover") return null;
  const { stars, misses } = progress;
  const left = Math.max(lives - misses, 0);
  return h(
    "span.drill",
    { is: { own: true } },
    progress.badge !== null && [animal(progress.badge), trail(progress)],
    lives > 0 && (lives <= 3 ? hearts(left, lives) : [hearts(Math.min(left, 1), 1), figures(left)]),
    STAR({ "data-key": stars, "aria-label": t("Your stars") }),
    (stars > 0 || !progress.finished) && h("b", {}, figures(stars)),
  );
}

/** @type {(data: Data, context: Context) => Child} */
export function phone(data, context) {
  const { task, goal, void_reason, phase, seated, progress, next_badge } = data;
  if (task) return question(data, task, context);
  if (void_reason) return [noVerdict(void_reason), h("div.idle-frog", {}, DOZING_FROG())];
  if (phase === "handover" && seated.length) return handover(data, context);
  if (goal && progress && progress.badge !== null && (progress.finished || phase === "over")) {
    context.local.hasBeenUsed = true;
    return [
      phase === "over" && shower(),
      h("div.to-a-pupil", {}, news(data, context)),
      h("div.well-done", {}, ownStars(progress), rocket(goal, context, phase === "over")),
      next_badge !== null && passOn(next_badge),
    ];
  }
  return [
    phase === "over" && shower(),
    news(data, context),
    goal && rocket(goal, context, phase === "over"),
  ];
}

/** @type {(data: Data, context: Context) => Child} */
export function pad({ task, phase }, context) {
  if (task?.mine) return answers(task, false, context);
  const isOver = phase === "over";
  const words = isOver ? t("Well done!") : t("Wait for your turn");
  return h("div.sign", {}, isOver ? STAR() : DOZING_FROG(), fitted("remark", phrase("p", words)));
}

/** @type {(data: Data, context: Context) => Element} */
function news(data, context) {
  const { phase, progress } = data;
  if (phase === "over") return headline(lastWords(data), standing(data, context));
  if (!progress) return headline(t("This tablet is having a rest"));
  if (phase === "play" && !progress.finished) return headline(t("Fill the rocket with stars!"));
  if (phase === "play") return headline(t("All done!"), t("Watch the rocket fill up"));
  return headline(t("Well done!"), standing(data, context));
}

/**
 * The seat's team and its place, if the options ask for them.
 * @type {(data: Data, context: Context) => string}
 */
function standing({ teams, ranking }, { me }) {
  const team = teams.find(({ seats }) => me && seats.includes(me.seat));
  const line = ranking.find(({ seat }) => seat === me?.seat);
  const parts = [
    team && t("Team {team}", { team: team.number }),
    team && t("{percent}% right", { percent: team.percent }),
    line && t("Place {place} of {count}", { place: line.place, count: ranking.length }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @type {(data: Data, context: Context) => Child} */
function handover({ seated: [pupil] }, { local }) {
  const wait = pupil.here ? t("Wait for the others") : t("Wait to be called");
  const below = pupil.called ? waiting(t("Tap your animal"), HAND()) : waiting(wait, HOURGLASS());
  const isPassing = local.hasBeenUsed && !pupil.here;
  return [greeting(pupil), isPassing ? passOn(pupil.badge ?? 0) : below];
}

/** @type {(words: string, art: Element) => Element} */
const waiting = (words, art) => h("div.waiting", {}, art, fitted("why", phrase("p", words)));

/**
 * A word cannot be typed, and those who count things may not know the figures yet.
 * @param {Data} data
 */
const takesTyping = ({ kind }) => kind === "count" || kind === "missing" || kind === "bounce";

/** @type {(data: Data, task: Task, context: Context) => Child} */
function question(data, task, context) {
  const typing = takesTyping(data) && prefersThePad();
  const aloud = data.kind !== "spot" && context.voices?.[task.read_here ? "own" : "room"];
  // Translators: Buttons that swap three answers to choose from for a number pad, and back.
  const label = typing ? t("Show choices") : t("Number pad");
  return [
    h(
      "div.asking",
      { is: { aloud } },
      aloud && repeatButton(task),
      headline(
        !task.mine && task.mark?.right ? t("Well done!") : prompt(data, task),
        correction(task),
      ),
      takesTyping(data) &&
        h(
          "button.push.swap",
          { ...taps({ typing: !typing }), "aria-label": label, title: label },
          typing ? CHOICES_SIGN() : PAD_SIGN(),
        ),
    ),
    picture(data, task, Boolean(aloud)),
    h(
      "div.answers",
      {},
      task.mine ? answers(task, typing, context) : watching(data, task, context),
    ),
  ];
}

/**
 * It keeps its place while there is nothing to repeat, so that the words beside it stay still.
 * @param {Task} task
 */
function repeatButton({ repeat }) {
  const label = t("Hear it again");
  const state = repeat ? does(repeat) : { disabled: true };
  return h("button.push.repeat", { ...state, "aria-label": label, title: label }, LOUDSPEAKER());
}

/** @type {(task: Task, typing: boolean, context: Context) => Child} */
function answers(task, typing, context) {
  const { choices, input_mode, mark } = task;
  if (mark) return choicesOnShow(typing ? { ...task, choices: [] } : task);
  if (typing) {
    const belowZero = choices.some((each) => Number(each) < 0);
    return numberPad(context, task.id, belowZero);
  }
  if (input_mode === "keys") {
    const keys = choices.map((choice, at) => key(KEYS[at], spelt(choice)));
    return h("div.keys", { dir: "ltr", style: sizeFor(choices) }, keys);
  }
  if (task.pressed) return waiting(t("Wait for the others"), HOURGLASS());
  const words = input_mode === "buzz" ? t("Oops, frog!") : howToAnswer(task);
  const face = [HAND(), phrase(input_mode === "buzz" ? "bdi" : "small", words)];
  return [
    input_mode === "taps" && tally(task.taps),
    input_mode === "lights" && choicesOnShow(task),
    h("div.keys.sole", {}, key("A", face, { "data-repeats": input_mode === "taps" })),
  ];
}

/** @type {(data: Data, task: Task, context: Context) => Element} */
function watching({ progress, has_a_class }, { whose }, { player }) {
  if (progress?.finished) return waiting(t("All done!"), STAR());
  if (whose === null || has_a_class) return waiting(t("Wait for your turn"), HOURGLASS());
  return waiting(t("{who}'s turn", { who: player(whose).name }), badge(player(whose)));
}

/**
 * @param {{ pad?: string, typing?: boolean }} value
 * @param {Data} _
 * @param {Context} context
 */
export function tapped({ pad, typing }, _, context) {
  if (pad) typeOnThePad(context, pad);
  else preferThePad(Boolean(typing));
}

/**
 * A digit on a keyboard brings up the pad.
 * @type {(key: string, data: Data, context: Context) => boolean}
 */
export function typed(key, data, context) {
  const [pad, { task }] = [padKeyOf(key), data];
  if (!pad || !task?.mine || task.mark || !takesTyping(data)) return false;
  if (/\d/.test(pad)) preferThePad(true);
  return prefersThePad() && typeOnThePad(context, pad, task.id);
}
