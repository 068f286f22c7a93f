// The owner's form for a kiosk. Each change is previewed, and none reaches the kiosk until Save.

import { showBrand } from "./brand.js";
import { kept } from "./browser.js";
import { $, $select, field, findAll, h, patch, phrase } from "./dom.js";
import { ask } from "./host-asking.js";
import { inOneBit } from "./one-bit.js";
import { Stage } from "./stage.js";
import { directionOf, figures, t } from "./words.js";

/** @import { HostPage, KioskAnswer, KioskDesk, KioskSettings, ListedPack } from "./protocol.js" */
/** @import { Cover } from "./scenes/data.js" */
/** @import { TouchMenu } from "./scenes/kiosk-data.js" */
/** @typedef {Required<KioskSettings>} Draft */

const QUIZ = "pack-quiz";
const PREVIEW_AFTER_MS = 120;
const USUAL_COLOURS = { background: "#1b1640", accent: "#ffc93c" };
/** @type {Draft} The box leaves these out of what it sends. */
const DEFAULTS = {
  title: {},
  welcome: {},
  logo: "",
  panel_logo: [],
  background: "",
  accent: "",
  games: [],
  pack: "",
  questions: 5,
  languages: [],
  touch: false,
};

/** @param {string} name */
const input = (name) => field("kiosk-form", name);
/** @param {string} name */
const boxes = (name) => /** @type {HTMLInputElement[]} */ (findAll(`#kiosk [name="${name}"]`));
/** @param {string} name */
const ticked = (name) => boxes(name).flatMap(({ checked, value }) => (checked ? [value] : []));

/** @returns {(page: HostPage) => void} */
export function kioskCard() {
  const stage = new Stage($("kiosk-stage"), "tv", { backdrop: $("kiosk-tv") });
  const touchMenu = new Stage($("kiosk-menu"), "pad", { backdrop: $("kiosk-menu") });
  const picker = /** @type {HTMLInputElement} */ ($("logo-file"));
  /** @type {HostPage & { owner: KioskDesk }} */
  let latest;
  let draft = DEFAULTS;
  let [isChanged, drawnFrom, previews] = [false, "", 0];
  /** @type {number | undefined} */
  let timer;

  /** @param {HostPage} page */
  function show(page) {
    const { owner, packs, lang } = page;
    if (!owner) return;
    const isTheFirst = !latest;
    latest = { ...page, owner };
    if (isTheFirst) begin();
    const from = JSON.stringify([owner, packs, lang, document.documentElement.lang]);
    if (from === drawnFrom) return;
    drawnFrom = from;
    if (!isChanged) draft = { ...DEFAULTS, ...owner.settings };
    fillIn();
  }

  /** Takes up what was left unsaved, such as on the way to the pack editor. */
  function begin() {
    const { owner, kiosk } = latest;
    const [left, pack] = [unsavedOver(owner.settings), kept.kioskPack];
    delete kept.kioskPack;
    if (left || pack) change({ ...owner.settings, ...left, ...(pack && { pack }) });
    const isNew = kiosk && Object.keys(owner.settings).length === 0;
    if (isNew || isChanged) $("kiosk-setting-up").toggleAttribute("open", true);
  }

  function fillIn() {
    const { owner, packs } = latest;
    const language = $select("kiosk-words").value;
    for (const name of /** @type {const} */ (["title", "welcome"])) {
      const text = draft[name][language] ?? "";
      if (input(name).value !== text) input(name).value = text;
      input(name).placeholder = draft[name][""] ?? "";
    }
    patch(
      $("kiosk-games"),
      owner.games.map(({ id, title }) =>
        h(
          "label",
          { "data-key": id },
          h("input", { name: "games", type: "checkbox", value: id }),
          title,
        ),
      ),
    );
    const hasThemAll = owner.fixed || !owner.games.some(({ id }) => draft.games.includes(id));
    for (const box of boxes("games")) {
      [box.checked, box.disabled] = [hasThemAll || draft.games.includes(box.value), owner.fixed];
    }
    $("kiosk-fixed").hidden = !owner.fixed;
    for (const box of boxes("languages")) box.checked = draft.languages.includes(box.value);
    patch(input("pack"), packOptions(packs, draft.pack));
    patch(input("questions"), countOptions(Number(input("questions").dataset.most)));
    input("pack").value = draft.pack;
    input("questions").value = String(draft.questions);
    input("background").value = draft.background || USUAL_COLOURS.background;
    input("accent").value = draft.accent || USUAL_COLOURS.accent;
    input("touch").checked = draft.touch;
    input("on-panels").checked = draft.panel_logo.length > 0;
    showWhatFollows();
  }

  function showWhatFollows() {
    $("remove-logo").hidden = $("on-panels").hidden = !draft.logo;
    $("usual-colours").hidden = !draft.background && !draft.accent;
    $("undo-kiosk").hidden = $("kiosk-unsaved").hidden = !isChanged;
    const leftOut = latest.owner.games.filter(
      (game) => draft.touch && game.has_secrets && ticked("games").includes(game.id),
    );
    tell(
      "kiosk-secrets",
      leftOut.map(({ title }) =>
        t("{game} has secrets, so a touch screen does not offer it.", { game: title }),
      ),
    );
    clearTimeout(timer);
    if ($("kiosk-setting-up").hasAttribute("open")) timer = setTimeout(preview, PREVIEW_AFTER_MS);
  }

  /** @param {Partial<Draft>} changes */
  function change(changes) {
    [draft, isChanged] = [{ ...draft, ...changes }, true];
    kept.kiosk = JSON.stringify({ over: latest.owner.settings, draft });
    tell("kiosk-said", []);
    showWhatFollows();
  }

  async function preview() {
    const [mine, lang] = [++previews, $select("kiosk-words").value || latest.lang];
    const { ok, said, brand, call, panels } = await post(`preview?lang=${lang}`, draft);
    if (mine !== previews) return;
    if (!ok) return tell("kiosk-said", said, true);
    const { covers } = /** @type {{ covers: Cover[] }} */ (latest.owner.welcome.data);
    const pack = latest.owner.fixed_pack || draft.pack || latest.owner.starter;
    const named = pack ? { title: pack } : {}; // as a kiosk calls its quiz
    const offered = covers
      .filter(({ id }) => ticked("games").includes(id))
      .map((each) => (each.id === QUIZ ? { ...each, ...named } : each));
    const key = { id: "", key: /** @type {const} */ ("A"), gesture: "", hold_ms: 0, partner: null };
    const keys = [{ ...key, label: call }];
    const screen = { ...latest.table, keys, scene: { name: "welcome", data: { covers: offered } } };
    $("kiosk-screen").classList.toggle("by-touch", draft.touch);
    scaleThePreview();
    Object.assign($("kiosk-stage"), { lang, dir: directionOf(call) });
    showBrand(brand, $("kiosk-tv"));
    const shown = { me: null, players: [], screen, table: null, brand };
    stage.show(shown);
    const menu = { name: "touch", data: touchMenuOf(offered, latest.owner) };
    touchMenu.show({ ...shown, screen: { ...screen, scene: menu } });
    // For browsers that do not know `inert`.
    for (const button of findAll("#kiosk-menu button")) button.setAttribute("tabindex", "-1");
    patch(
      $("kiosk-panels"),
      panels.map((png) => h("img", { src: `data:image/png;base64,${png}`, alt: "" })),
    );
  }

  /** @param {string} logo */
  function forAPanel(logo) {
    const [width, height] = (picker.dataset.panel ?? "").split(" ").map(Number);
    return inOneBit(`/logos/${logo}`, width, height);
  }

  /** @param {File} file */
  async function takeLogo(file) {
    const size = Number(picker.dataset.mostMb);
    const { ok, said, logo } =
      file.size > size * 1e6
        ? { ok: false, said: [t("The file is over the limit of {size} MB.", { size })], logo: "" }
        : await post(`logo?${new URLSearchParams({ file: file.name })}`, file);
    const refusal = [t("{file} was not used.", { file: file.name }), ...said].join(" ");
    tell("logo-said", ok ? [] : [refusal], true);
    if (!ok) return;
    const { rows, isClear } = await forAPanel(logo);
    change({ logo, panel_logo: isClear ? rows : [] });
    fillIn();
  }

  async function save() {
    if (!ticked("games").length) return tell("kiosk-said", [t("Choose at least one game.")], true);
    const sent = draft;
    const { ok, said } = await post("settings", sent);
    if (!ok) return tell("kiosk-said", said, true);
    if (draft !== sent) return;
    isChanged = false;
    delete kept.kiosk;
    $("undo-kiosk").hidden = $("kiosk-unsaved").hidden = true;
    tell("kiosk-said", [
      latest.kiosk
        ? t("Saved. The next visitor will see it.")
        : t("Saved. It shows when the box is run as a kiosk."),
    ]);
  }

  $("kiosk-form").addEventListener("input", async ({ target }) => {
    const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
    if (name === "title" || name === "welcome") {
      change({ [name]: { ...draft[name], [$select("kiosk-words").value]: value } });
    } else if (name === "games") {
      const hasThemAll = boxes(name).every((box) => box.checked); // and so any that come later
      change({ games: hasThemAll ? [] : ticked(name) });
    } else if (name === "languages") change({ languages: ticked(name) });
    else if (name === "questions") change({ questions: Number(value) });
    else if (name === "touch") change({ touch: checked });
    else if (name === "on-panels") {
      change({ panel_logo: checked ? (await forAPanel(draft.logo)).rows : [] });
    } else if (name) change({ [name]: value });
  });
  $("kiosk-form").addEventListener("submit", (event) => {
    event.preventDefault();
    save();
  });
  $("kiosk-words").addEventListener("change", fillIn);
  $("kiosk-setting-up").addEventListener("toggle", () => latest && showWhatFollows());
  $("choose-logo").addEventListener("click", () => {
    picker.value = ""; // so that the same file can be chosen twice
    picker.click();
  });
  picker.addEventListener("change", () => picker.files?.[0] && takeLogo(picker.files[0]));
  $("remove-logo").addEventListener("click", () => change({ logo: "", panel_logo: [] }));
  $("usual-colours").addEventListener("click", () => {
    change({ background: "", accent: "" });
    fillIn();
  });
  $("undo-kiosk").addEventListener("click", () => {
    [draft, isChanged] = [{ ...DEFAULTS, ...latest.owner.settings }, false];
    delete kept.kiosk;
    fillIn();
  });
  new ResizeObserver(scaleThePreview).observe($("kiosk-tv"));
  return show;
}

/** The slide is laid out at a TV's size and then shrunk whole, so that it breaks its lines alike. */
function scaleThePreview() {
  const scale = $("kiosk-tv").clientWidth / $("kiosk-screen").offsetWidth;
  if (scale) $("kiosk-screen").style.transform = `scale(${scale})`;
}

/**
 * Gives this browser's draft, unless other settings have been saved or restored since it was made.
 * @type {(saved: KioskSettings) => Draft | undefined}
 */
function unsavedOver(saved) {
  const { over, draft } = JSON.parse(kept.kiosk ?? "{}");
  return JSON.stringify(over) === JSON.stringify(saved) ? draft : undefined;
}

/** @type {(covers: Cover[], owner: KioskDesk) => TouchMenu} */
function touchMenuOf(covers, { games }) {
  const offered = covers.filter(({ id }) => !games.find((game) => game.id === id)?.has_secrets);
  const languages = boxes("languages")
    .filter(({ checked }) => checked)
    .map(({ value, parentElement }) => ({ code: value, name: parentElement?.textContent ?? "" }));
  const isTheBoxs = (/** @type {string} */ code) => Number(code === document.documentElement.lang);
  languages.sort((one, other) => isTheBoxs(other.code) - isTheBoxs(one.code));
  return {
    step: "attract",
    anywhere: null,
    games: offered.map((cover) => [cover, cover.id]),
    languages: languages.length > 1 ? languages.map((each) => [each, each.code]) : [],
    players: [],
    ways: [],
  };
}

/** @type {(address: string, what: File | Draft) => Promise<KioskAnswer>} */
async function post(address, what) {
  const body = what instanceof File ? what : JSON.stringify(what);
  return /** @type {KioskAnswer} */ (await ask(`/kiosk/${address}`, { body }));
}

/** @type {(id: string, said: string[], bad?: boolean) => void} */
function tell(id, said, bad = false) {
  $(id).classList.toggle("bad", bad);
  patch(
    $(id),
    said.map((line) => phrase("p", line)),
  );
}

/** @type {(packs: ListedPack[], chosen: string) => Element[]} */
function packOptions(packs, chosen) {
  const labels = new Map([["", t("A starter pack")]]);
  if (chosen && !packs.some(({ name }) => name === chosen)) {
    labels.set(chosen, t("{name} (removed)", { name: chosen }));
  }
  for (const { name, questions: count } of packs) {
    labels.set(name, t("{name} ({count})", { name, count }));
  }
  return [...labels].map(([value, label]) => h("option", { value, "data-key": value }, label));
}

/** @param {number} most */
const countOptions = (most) =>
  Array.from({ length: most }, (_, at) => h("option", { value: at + 1 }, figures(at + 1)));
