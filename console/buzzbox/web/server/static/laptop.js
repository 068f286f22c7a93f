// What a seat needs on a laptop besides seat.js: a keyboard, a cover for secrets, and a way out.

import { $, on } from "./dom.js";
import { chordsByMouse } from "./laptop-chords.js";
import { letterOf, workByKeyboard } from "./laptop-keys.js";
import { BACK } from "./widgets.js";
import { t } from "./words.js";

/** @import { Binding, Refusal, SeatPage } from "./protocol.js" */

const OWN_WINDOW = "popup,width=400,height=720";

let mayCover = false; // the game has secrets, and the room may be looking
let isCovered = false;
/** @type {Binding[]} */
let bindings = [];

const showKeys = workByKeyboard(() => [
  ["Esc", isInAList() ? t("Back") : t("Menu")],
  ...(mayCover ? [["H", isCovered ? t("Show") : t("Hide")]] : []),
]);

const backButton = () =>
  /** @type {HTMLElement | null} */ ($("stage").querySelector(`[data-pick='"${BACK}"']`));
const isInAList = () => !$("sheet").hidden || Boolean(backButton());

/** @param {boolean} covered */
function cover(covered) {
  isCovered = covered;
  $("cover").hidden = !covered || !$("sheet").hidden;
  document.body.classList.toggle("is-covered", covered);
  showKeys();
}

const toggleTheCover = () => cover(mayCover && !isCovered);

/** Has the TV take the frame away, or closes a window of its own. */
function finish() {
  if (frameElement) frameElement.dispatchEvent(new Event("done"));
  else close();
}

addEventListener("seated", (event) => {
  const page = /** @type {CustomEvent<SeatPage>} */ (event).detail;
  const { me, players, screen } = page;
  bindings = screen.keys;
  const hasCompany = players.some(
    ({ seat, kind, away }) => seat !== me.seat && kind !== "bot" && !away,
  );
  const isInPlay = !screen.scene || screen.scene.name.startsWith("games/");
  const couldCover = mayCover;
  mayCover = Boolean(frameElement && page.has_secrets && isInPlay && hasCompany);
  if (mayCover !== couldCover) cover(mayCover);
});

addEventListener("unseated", (event) => {
  const why = /** @type {CustomEvent<Refusal>} */ (event).detail;
  mayCover = false;
  cover(false);
  if (why === "removed" || why === "replaced" || why === "moved") finish();
});

addEventListener(
  "keydown",
  (event) => {
    if (event.key === "Escape" && $("sheet").hidden) {
      event.stopPropagation(); // or seat-menu.js would close what this opens
      if ($("play").hidden) finish();
      else (backButton() ?? $("open-menu")).click();
    } else if (letterOf(event) === "h" && mayCover && !event.repeat) toggleTheCover();
  },
  { capture: true },
);
on(document, "click", "#uncover, [data-shortcut=H]", toggleTheCover);
on(document, "click", "[data-shortcut=Esc]", () =>
  ($("sheet").hidden ? (backButton() ?? $("open-menu")) : $("open-menu")).click(),
);
new MutationObserver(() => cover(isCovered)).observe($("sheet"), { attributeFilter: ["hidden"] });
chordsByMouse($("stage"), () => bindings);
$("not-now").addEventListener("click", finish);
// The new window has the same token, so the box gives it this seat, and tells this page to go.
$("own-window").addEventListener("click", () => open("/laptop", "buzzbox-seat", OWN_WINDOW));
