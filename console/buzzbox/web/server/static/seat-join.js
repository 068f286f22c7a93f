// Getting a seat, and getting it back: the form, the token and the clock's pings.

import { kept } from "./browser.js";
import { $, field, patch } from "./dom.js";
import { Link } from "./socket.js";
import { t } from "./words.js";

/** @import { FromPhone, Refusal, Refused, SeatPage, Welcome } from "./protocol.js" */

const SILENCE_MS = 3500; // pings come every second
const EXPLAIN_FOR_MS = 8000;

/** @type {Record<Refusal, (seconds: number) => string>} */
const REFUSALS = {
  code: () => t("That is not the code. Look at the big screen, or ask the host."),
  wait: (seconds) => t("Too many tries. Wait {seconds} s, then try again.", { seconds }),
  token: () => t("Your seat has gone. Please join again."),
  full: () => t("Every seat is taken."),
  removed: () => t("You have left the table."),
  replaced: () => t("Your seat is open in another tab."),
  moved: () => t("Your player is now on another phone."),
};

/**
 * Calls `show` with each view of this phone's seat, and gives a function that sends.
 * @param {(page: SeatPage) => void} show
 * @param {() => void} seated Called before the first view of each connection.
 * @returns {(message: FromPhone) => void}
 */
export function takeASeat(show, seated) {
  const [code, name] = [field("join", "code"), field("join", "name")];
  const hello = () => (kept.token ? { token: kept.token } : { code: code.value, name: name.value });
  let rejoining = false; // by itself, so nobody has typed a code
  const link = new Link("/ws/seat", {
    silenceMs: SILENCE_MS,
    opened: () => link.send({ type: "hello", ...hello() }),
    heard(message) {
      if (message.type === "ping") link.send({ type: "pong", n: message.n, t: performance.now() });
      else if (message.type === "welcome") welcomed(message);
      else if (message.type === "refused") refused(message);
      else if (message.type === "seat") {
        turnTo("play");
        show(message);
        explainTheName(message);
        offerTheOldPlayer(message);
      }
    },
  });

  /** @param {Welcome} message */
  function welcomed({ token }) {
    rejoining = false;
    if (!kept.token) kept.code = code.value;
    kept.token = token;
    seated();
  }

  /** @param {Refused} message */
  function refused({ why, wait_s = 0 }) {
    link.close();
    if (why === "token" && kept.code) {
      // The box has forgotten this phone, or has given the seat away. Its code will still be the same.
      code.value ||= kept.code;
      delete kept.token;
      delete kept.code;
      rejoining = true;
      link.open();
      return;
    }
    if (why !== "replaced" && why !== "wait") delete kept.token;
    const reason = rejoining && why === "code" ? "token" : why;
    rejoining = false;
    $("problem").textContent =
      REFUSALS[reason]?.(Math.ceil(wait_s)) ?? t("The box said no. Try again.");
    turnTo(kept.token ? "return" : "join");
    if (why === "code") code.select();
    dispatchEvent(new CustomEvent("unseated", { detail: why }));
  }

  for (const form of [$("join"), $("return")]) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      $("problem").textContent = "";
      kept.player = name.value;
      link.open();
    });
  }
  $("claim-it").addEventListener("click", () => link.send({ type: "claim" }));
  $("not-me").addEventListener("click", () => ($("claim").hidden = isNew = true));
  code.value = new URLSearchParams(location.search).get("code") ?? code.defaultValue;
  name.value = kept.player ?? "";
  if (kept.token) link.open();
  else {
    turnTo("join");
    (code.value ? name : code).focus();
    frameElement?.dispatchEvent(new CustomEvent("asking-the-name", { detail: name })); // tv-seat.js
  }
  return (message) => link.send(message);
}

/**
 * Says once, and for a few seconds, why this player is not called what they typed.
 * @param {SeatPage} page
 */
function explainTheName({ name_is_hidden: hidden, me: { name } }) {
  if (hidden === nameWasHidden) return;
  nameWasHidden = hidden;
  clearTimeout(explaining);
  $("renamed").textContent = hidden
    ? t("That name can’t go on the big screen, so you are {name} for now.", { name })
    : "";
  explaining = setTimeout(() => ($("renamed").textContent = ""), EXPLAIN_FOR_MS);
}
let nameWasHidden = false;
/** @type {number | undefined} */
let explaining;

/**
 * Asks someone who has joined under the name of a player who is away whether that was them.
 * @param {SeatPage} page
 */
function offerTheOldPlayer({ may_claim: name }) {
  $("claim").hidden = !name || isNew;
  patch($("were-you"), name && t("Were you {name} in another browser?", { name }));
}
let isNew = false;

/** @param {"join" | "return" | "play"} part */
function turnTo(part) {
  for (const id of ["join", "return", "play"]) $(id).hidden = id !== part;
  $("door").hidden = part === "play";
  if (part !== "play") $("claim").hidden = true;
}
