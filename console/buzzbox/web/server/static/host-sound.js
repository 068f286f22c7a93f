// The host's sound settings: volumes, quiet hours, and how a race is cued.

import { $, $select, h, on, patch } from "./dom.js";
import { ownSounds } from "./host-own-sounds.js";
import { figures, t } from "./words.js";

/** @import { FromHost, HostPage } from "./protocol.js" */

const HOURS = [...Array(24).keys()];
const USUAL_QUIET_HOURS = { quiet_from: 22, quiet_until: 8 };

/**
 * @param {(message: FromHost) => void} send
 * @returns {(page: HostPage) => void}
 */
export function soundCard(send) {
  /** @type {(name: string, value: number) => void} */
  const set = (name, value) => send({ type: "setting", name, value });
  const [quiet, cue] = ["has-quiet-hours", "cue-by-sound"].map(
    (id) => /** @type {HTMLInputElement} */ ($(id)),
  );
  const showOwnSounds = ownSounds();
  let hours = USUAL_QUIET_HOURS; // what the switch brings back
  let shown = "";

  on($("volumes"), "click", "button", ({ dataset }) =>
    set(dataset.name ?? "", Number(dataset.key)),
  );
  on($("quiet-hours"), "change", "select", ({ id }) => set(id, Number($select(id).value)));
  cue.addEventListener("change", () => set("cue_by_sound", Number(cue.checked)));
  quiet.addEventListener("change", () => {
    set("quiet_from", hours.quiet_from);
    set("quiet_until", quiet.checked ? hours.quiet_until : hours.quiet_from);
  });

  return (page) => {
    const { settings, lang } = page;
    showWhatIsHeard(page);
    const news = JSON.stringify([settings, lang]);
    if (news === shown) return; // a game sends many pages, and a list of hours may be open
    shown = news;
    const { quiet_from, quiet_until } = settings;
    showVolumes(settings);
    cue.checked = settings.cue_by_sound === 1;
    quiet.checked = quiet_from !== quiet_until;
    if (quiet.checked) hours = { quiet_from, quiet_until };
    $("quiet-hours").hidden = !quiet.checked;
    showHour("quiet_from", quiet_from, quiet_until);
    showHour("quiet_until", quiet_until, quiet_from);
    showOwnSounds(lang);
  };
}

/** @param {HostPage} page */
function showWhatIsHeard({ sound_from, silenced_by, box_has_a_voice }) {
  const state = {
    page: t("The sound is playing on a TV’s page."),
    speaker: t("The sound is playing on the box’s speaker."),
    piezo: t("The piezo is playing tones. For music and a voice, turn sound on at the TV."),
    nowhere: t("The sound is playing nowhere. Turn sound on at the TV, or connect a speaker."),
    "quiet hours": t("These are the quiet hours, so the box is silent."),
    volume: t("A volume below is off, so the box is silent."),
  }[silenced_by ?? sound_from];
  const voice =
    !box_has_a_voice &&
    t("The box has no voice for this language. Install espeak-ng, and restart it.");
  patch($("sound-now"), [state, voice].filter(Boolean).join("\n"));
  $("sound-now").classList.toggle("bad", Boolean(silenced_by) || sound_from === "nowhere");
}

/** @param {HostPage["settings"]} settings */
function showVolumes(settings) {
  const labels = {
    volume: t("Volume"),
    music: t("Music"),
    effects: t("Effects"),
    voice: t("Voice"),
  };
  const steps = [t("off"), t("soft"), t("medium"), t("full")];
  /** @param {[string, string]} setting */
  const row = ([name, label]) =>
    h(
      "div.host-volume",
      { role: "group", "aria-label": label, "data-key": name },
      h("b", {}, label),
      steps.map((step, at) => {
        const is = { lit: at > 0 && at <= settings[name] };
        const pressed = String(at === settings[name]);
        return h(
          "button",
          { is, "data-key": at, "data-name": name, "aria-pressed": pressed },
          step,
        );
      }),
    );
  $("volumes").classList.toggle("muted", settings.volume === 0);
  patch($("volumes"), Object.entries(labels).map(row));
}

/**
 * @param {string} id
 * @param {number} hour
 * @param {number} other The same hour at both ends would mean never.
 */
function showHour(id, hour, other) {
  /** @param {number} value */
  const option = (value) =>
    h("option", { value, "data-key": value, disabled: value === other }, figures(`${value}:00`));
  patch($(id), HOURS.map(option));
  $select(id).value = String(hour);
}
