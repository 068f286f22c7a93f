// The host's list of sounds: listen to one, replace it with a file, or restore the original.

import { $, drawing, h, on, patch, phrase } from "./dom.js";
import { ask, sure } from "./host-asking.js";
import { fetchSound } from "./recordings.js";
import { Context } from "./sound.js";
import { t } from "./words.js";

/** @import { ListedSound, SoundGroup, SoundsAnswer } from "./protocol.js" */

/** @param {string} outline */
const icon = (outline) => drawing("0 0 24 24", `<path d="${outline}"/>`);
const [PLAY, STOP] = [icon("M8 5v14l11-7z"), icon("M7 7h10v10H7z")];
const UPLOAD = icon("M12 15V4M7 9l5-5 5 5M4 15v5h16v-5");
const UNDO = icon("M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3");

/** @returns {(lang: string) => void} The box words the list, so a new language needs a new one. */
export function ownSounds() {
  const picker = /** @type {HTMLInputElement} */ ($("sound-file"));
  /** @type {AudioContext | undefined} */
  let context;
  /** @type {AudioBufferSourceNode | null} */
  let source = null;
  /** @type {SoundGroup[]} */
  let groups = [];
  let note = { name: "", text: "", bad: false }; // under one sound
  let [playing, replacing, language] = ["", "", ""];

  /** @param {string} name */
  const named = (name) => groups.flatMap(({ sounds }) => sounds).find((s) => s.name === name);

  /** @param {ListedSound} sound */
  function row({ name, label, file }) {
    /** @type {(action: string, words: string, picture: Element) => Element} */
    const tool = (action, words, picture) =>
      h(`button.${action}`, { "data-name": name, "aria-label": words, title: words }, picture);
    return h(
      "li.host-sound",
      { "data-key": name, is: { own: file } },
      name === playing
        ? tool("listen", t("Stop {name}", { name: label }), STOP())
        : tool("listen", t("Listen to {name}", { name: label }), PLAY()),
      h("p", {}, label, h("small", {}, h("bdi", {}, file ?? name))),
      file && tool("restore", t("Restore the original {name}", { name: label }), UNDO()),
      tool("replace", t("Replace {name}", { name: label }), UPLOAD()),
      name === note.name &&
        phrase("p.host-note", note.text, { role: "alert", is: { bad: note.bad } }),
    );
  }

  /** @param {SoundGroup} listed */
  function group({ label, sounds }) {
    const own = sounds.filter(({ file }) => file).length;
    const count = own > 0 && h("small", {}, t("Yours: {count}", { count: own }));
    const summary = h("summary", {}, label, count);
    return h("details", { "data-key": sounds[0].name }, summary, h("ul", {}, sounds.map(row)));
  }

  const show = () => patch($("sound-groups"), groups.map(group));

  /** @type {(name: string, text: string, bad?: boolean) => void} */
  function tell(name, text, bad = false) {
    note = { name, text, bad };
    show();
  }

  /**
   * The note stands under the name of the file that is in use, so it names the one that is not.
   * @type {(name: string, file: File, why: string) => void}
   */
  function refuse(name, file, why) {
    tell(name, `${t("{file} was not used.", { file: file.name })} ${why}`, true);
  }

  /**
   * Every request that succeeds is answered with the whole list.
   * @param {string} name The sound that it is about, if any.
   * @param {string} address
   * @param {RequestInit} [options]
   */
  async function request(name, address, options) {
    const answer = /** @type {SoundsAnswer} */ (await ask(address, options));
    if (answer.ok) groups = answer.groups;
    if (answer.ok || !name) {
      const problems = answer.said.map((line) => phrase("p", line));
      patch($("sound-problems"), problems);
    }
    const why = answer.said.join(" ");
    if (!answer.ok && options?.body instanceof File) refuse(name, options.body, why);
    else tell(answer.ok ? "" : name, why, true);
    return answer.ok;
  }

  /** @param {string} name With none, it only stops. */
  async function listen(name) {
    if (source?.buffer) source.stop();
    [playing, source] = [name, null];
    show();
    if (!name) return;
    const mine = (source = awake().createBufferSource());
    const recording = await fetchSound(awake(), `/sounds/${name}`);
    if (source !== mine) return;
    mine.onended = () => {
      if (source !== mine) return;
      source = null;
      listen("");
    };
    if (!recording) return listen("");
    mine.buffer = recording;
    mine.connect(awake().destination);
    mine.start();
  }

  /** A browser stays silent until this is called in answer to a tap. */
  function awake() {
    context ??= new Context();
    context.resume().catch(() => {});
    return context;
  }

  function refresh() {
    if ($("own-sounds").hasAttribute("open")) request("", "/own-sounds", { method: "GET" });
    else listen("");
  }

  /** @type {(action: string, handle: (name: string) => void) => void} */
  const onTap = (action, handle) =>
    on($("sound-groups"), "click", `button.${action}`, ({ dataset }) => handle(dataset.name ?? ""));

  onTap("listen", (name) => listen(name === playing ? "" : name));
  onTap("replace", (name) => {
    [replacing, picker.value] = [name, ""]; // so that the same file can be chosen twice
    awake();
    picker.click();
  });
  onTap("restore", async (name) => {
    const question = t("Delete {file} from the box, and play the original again?", {
      file: named(name)?.file ?? name,
    });
    if (await sure(question, t("Restore"))) request(name, `/own-sounds/${name}/restore`);
  });
  picker.addEventListener("change", async () => {
    const [name, body, size] = [replacing, picker.files?.[0], Number(picker.dataset.mostMb)];
    if (!body) return;
    if (body.size > size * 1e6) {
      refuse(name, body, t("The file is over the limit of {size} MB.", { size }));
      return;
    }
    tell(name, t("Getting it ready…"));
    if (await request(name, `/own-sounds/${name}`, { body })) listen(name);
  });
  $("own-sounds").addEventListener("toggle", refresh);

  return (lang) => {
    if (lang !== language) refresh();
    language = lang;
  };
}
