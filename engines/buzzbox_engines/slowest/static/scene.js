// Last one loses: a starting light, and then a photo finish in slow motion.

import {
  anyoneOnKeys,
  badge,
  buzzer,
  colourOf,
  CROWN,
  figures,
  h,
  headline,
  hearts,
  key,
  listed,
  milliseconds,
  nameOf,
  noVerdict,
  phrase,
  t,
} from "/static/kit.js";

import { DUCK, GREEN_LIGHTS, ONE_LIGHT, RED_LIGHTS, SNAIL } from "./art.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Data, Key, Lane, Racer } from "./data.js" */

/** @type {Key[]} */
const KEYS = ["A", "B", "C"];
const MOST_HEARTS = 5;
const SHORTEST_TRACK_US = 60_000; // so that a gap of a millisecond does not look like a mile

const sides = () => [t("Left"), t("Middle"), t("Right")];

/** @param {Key | null} named */
const itWas = (named) =>
  named && t("The signal was: {side}", { side: sides()[KEYS.indexOf(named)] });

export const rulePictures = {
  go: GREEN_LIGHTS,
  choice: ONE_LIGHT,
  snail: SNAIL,
  wait: RED_LIGHTS,
  duck: DUCK,
  crown: CROWN,
};

/** @type {(data: Data, context: Context) => Child} */
export function tv(data, context) {
  if (data.lanes.length) return [verdict(data, context), photoFinish(data, context)];
  return [
    data.phase === "go" && h("div.flash"),
    beforeTheRace(data, context),
    h(
      "div.gantry",
      {},
      data.phase === "over" ? CROWN() : lights(data, context),
      data.phase === "decoy" && DUCK({ is: { duck: true } }),
    ),
    h(
      "div.blocks",
      {},
      data.racers.map((racer) => atTheStart(racer, data, context)),
    ),
  ];
}

/** @type {(data: Data, context: Context) => Element} */
function beforeTheRace({ phase, void_reason, racers, round, rounds, winners }, { player }) {
  if (void_reason) return noVerdict(void_reason);
  if (phase === "go") return h("p.go", { role: "status" }, t("GO!"));
  if (phase === "resting") return headline(t("Still there?"), t("Press to play on"));
  if (phase === "over")
    return headline(
      t("That was the last round"),
      winners.length > 0 && listed(winners.map(player)),
    );
  const early = racers.filter((racer) => racer.early).map(({ seat }) => player(seat));
  const which = rounds
    ? t("Round {round} of {rounds}", { round, rounds })
    : t("Round {round}", { round });
  return headline(
    t("Wait for green…"),
    early.length ? t("Too early: {who}", { who: listed(early) }) : which,
  );
}

/** @type {(data: Data, context: Context) => Element} */
function lights({ phase, key: named }, { players }) {
  /** @param {Key} name */
  function lamp(name) {
    const waiting = phase === "ready" || phase === "decoy";
    const is = { red: waiting, green: phase === "go" && !named, [`lit-${name}`]: name === named };
    return h("span.lamp", { is }, name === named && anyoneOnKeys(players) && name);
  }
  return h("div.lights", { dir: "ltr" }, KEYS.map(lamp));
}

/** @type {(racer: Racer, data: Data, context: Context) => Element} */
function atTheStart(racer, { winners }, { player }) {
  const is = { out: racer.lives === 0, early: racer.early, winner: winners.includes(racer.seat) };
  const runner = player(racer.seat);
  return h(
    "div.racer",
    { "data-key": racer.seat, is },
    badge(runner),
    racer.early && h("span.foul", { role: "img", "aria-label": t("too early") }, "✕"),
    nameOf(runner),
    standing(racer),
  );
}

/** @param {Racer} racer */
function standing({ lives, lost }, justLost = false) {
  if (lives === null) return phrase("span.tally", t("Lost: {lost}", { lost }));
  if (lives + lost <= MOST_HEARTS) return hearts(lives, lives + lost, Number(justLost));
  return h("span.tally", {}, hearts(Math.min(lives, 1), 1), figures(lives));
}

/** @type {(data: Data, context: Context) => Element} */
function verdict({ lanes, racers, band_us, key: named }, { player }) {
  const losers = lanes.filter((lane) => lane.lost);
  const times = timesOf(lanes);
  if (racers.length === 1 && times.length) return headline(inMs(times[0]));
  if (!losers.length) {
    const why = times.length
      ? t("Too close to call: within {time}", { time: inMs(band_us) })
      : t("Nobody pressed in time");
    return headline(t("Nobody loses. Again!"), why);
  }
  const who = listed(losers.map(({ seat }) => player(seat)));
  const out = racers.filter(
    ({ seat, lives }) => lives === 0 && losers.some((lane) => lane.seat === seat),
  );
  const cost = racers[0].lives === null ? t("The round is lost") : t("A life is lost");
  const then = out.length
    ? t("Knocked out: {who}", { who: listed(out.map(({ seat }) => player(seat))) })
    : cost;
  const [{ early, time_us }] = losers;
  if (losers.every((lane) => racers.find(({ seat }) => seat === lane.seat)?.wrong_key))
    return headline(t("Wrong button: {who}", { who }), itWas(named));
  if (early) return headline(t("False start: {who}", { who }), then);
  if (time_us === null) return headline(t("No press: {who}", { who }), then);
  const ahead = Math.max(...timesOf(lanes.filter((lane) => !lane.lost)));
  return headline(t("Slowest: {who}, by {time}", { who, time: inMs(time_us - ahead) }), then);
}

/** @param {Lane[]} lanes */
const timesOf = (lanes) => lanes.flatMap(({ time_us }) => time_us ?? []);

/** @param {number} us */
const inMs = (us) => t("{time} ms", { time: milliseconds(us, us < 1000 ? 3 : 1) });

/**
 * The picture is taken as the quickest crosses the line, so the gaps are there to be seen.
 * @type {(data: Data, context: Context) => Element}
 */
function photoFinish({ lanes, racers, attempt }, { player }) {
  const times = timesOf(lanes);
  const first = Math.min(...times);
  const length = Math.max(Math.max(...times) - first, SHORTEST_TRACK_US);
  /** @param {Lane} lane */
  function one({ seat, time_us, early, tied, lost }) {
    const [runner, racer] = [player(seat), racers.find((each) => each.seat === seat)];
    const behind = time_us === null ? 1 : (0.85 * (time_us - first)) / length;
    const gap = time_us !== null && time_us > first && `+${milliseconds(time_us - first, 1)}`;
    return h(
      "div.lane",
      { is: { lost }, style: { ...colourOf(runner), "--behind": behind } },
      h("div.entrant", {}, nameOf(runner), racer && standing(racer, lost)),
      h("div.course", {}, h("div.run", {}, lost && (early ? DUCK() : SNAIL()), badge(runner))),
      time_us === null
        ? phrase("p.time.none", early ? t("too early") : t("no press"))
        : [phrase("p.time", inMs(time_us)), h("p.gap", {}, tied ? t("tie") : gap)],
    );
  }
  return h(
    "div.photo",
    { dir: "ltr", "data-key": attempt, style: { "--lanes": lanes.length } },
    lanes.map(one),
  );
}

/** @type {(data: Data, context: Context) => Child} */
export function status({ racers }, { me }) {
  const racer = racers.find(({ seat }) => seat === me?.seat);
  return racer && standing(racer);
}

/** @type {(data: Data, context: Context) => Child} */
export function phone(data, context) {
  return [toThePlayer(data, ...own(data, context), context), pad(data, context)];
}

/** @type {(data: Data, context: Context) => Element} */
export function pad(data, context) {
  const [racer, lane] = own(data, context);
  const live = data.may_press || data.phase === "resting";
  const buttons = data.names_a_key
    ? KEYS.map((name, at) => key(name, sides()[at], { is: { idle: !live } }))
    : buzzer(onTheBuzzer(data, racer, lane), live, { is: { beaten: lane?.lost || racer?.early } });
  return h("div.keys", { dir: "ltr" }, buttons);
}

/** @type {(data: Data, context: Context) => [Racer | undefined, Lane | undefined]} */
const own = ({ racers, lanes }, { me }) => [
  racers.find(({ seat }) => seat === me?.seat),
  lanes.find(({ seat }) => seat === me?.seat),
];

/** @type {(data: Data, racer?: Racer, lane?: Lane) => string} */
function onTheBuzzer({ phase, may_press }, racer, lane) {
  if (lane?.time_us) return inMs(lane.time_us);
  if (phase === "resting") return t("Press");
  if (may_press) return t("Press on green");
  if (racer?.early || lane) return "✕";
  return phase === "ready" && racer?.lives !== 0 ? "✓" : "…";
}

/** @type {(data: Data, racer: Racer | undefined, lane: Lane | undefined, context: Context) => Element} */
function toThePlayer(data, racer, lane, context) {
  if (data.phase !== "ready" && !data.lanes.length) return beforeTheRace(data, context);
  if (lane?.place) {
    const place = t("Place {place} of {count}", { place: lane.place, count: data.lanes.length });
    const detail = data.names_a_key ? `${place} · ${inMs(lane.time_us ?? 0)}` : place;
    const words = lane.lost ? t("You were slowest") : lane.place === 1 ? t("Quickest!") : t("Safe");
    return headline(words, detail);
  }
  if (racer?.lives === 0 && !lane) return headline(t("You are out"), t("Watch the big screen"));
  if (racer?.wrong_key) return headline(t("Wrong button!"), itWas(data.key));
  if (racer?.early) return headline(t("Too early!"), t("Wait for green next time"));
  if (lane) return headline(t("You did not press"));
  if (data.lanes.length) return verdict(data, context); // another's false start cut the race short
  if (!data.may_press) return headline(t("Pressed"), t("Watch the big screen"));
  return headline(
    t("Watch the big screen"),
    data.names_a_key ? t("Press the one that lights up") : t("Press when its lights turn green"),
  );
}
