// The host's quiz packs: play, export and remove one, or take it to the editor.

import { kept } from "./browser.js";
import { $, $select, h, patch, phrase } from "./dom.js";
import { ask, sure } from "./host-asking.js";
import { t } from "./words.js";

/** @import { FromHost, HostPage, ListedPack } from "./protocol.js" */

const [QUIZ, BACK, LOBBY] = ["ShowToPlayers:pack-quiz", "menu-back", "Quit:"]; // menus' entries

/**
 * @param {(message: FromHost) => void} send
 * @returns {(page: HostPage) => void}
 */
export function packsCard(send) {
  /** @type {HostPage} Undefined until the first message, when the card is still hidden. */
  let latest;
  let wanted = kept.play; // a pack to choose, once the box lists it. The editor may have left one
  let leading = false; // to the quiz's Start, which there is only once someone has joined
  let saved = kept.savedPack; // by the editor, so it is the one to offer, once the box lists it
  delete kept.play;
  delete kept.savedPack;

  const selected = () => latest.packs.find(({ name }) => name === $select("pack").value);

  /** @param {HostPage} page */
  function show(page) {
    const chosen = page.packs.find((pack) => pack.chosen)?.name;
    const follows = chosen !== latest?.packs.find((pack) => pack.chosen)?.name;
    const before = $select("pack").value;
    latest = page;
    $("packs").hidden = $("to-packs").hidden = page.packs.length === 0;
    patch($("own-packs"), page.packs.filter(({ starter }) => !starter).map(option));
    patch($("starter-packs"), page.packs.filter(({ starter }) => starter).map(option));
    $("own-packs").hidden = !$("own-packs").hasChildNodes();
    $select("pack").value = before;
    if (follows || !selected()) $select("pack").value = chosen ?? page.packs[0]?.name ?? "";
    if (saved && page.packs.some(({ name }) => name === saved)) {
      $select("pack").value = saved;
      saved = undefined;
    }
    showTools(selected());
    play();
  }

  /** Takes as many steps towards the wanted pack's Start as the box allows for now. */
  function play() {
    const { packs, stage, screen } = latest;
    $("play-pack").hidden = latest.kiosk; // its own card chooses the pack
    if (latest.kiosk) return;
    const pick = (/** @type {string} */ id) => send({ type: "pick", id });
    const isBusy = stage === "playing" || stage === "paused";
    if (wanted && packs.some(({ name }) => name === wanted)) {
      send({ type: "pack", name: wanted });
      if (stage === "done") pick(LOBBY);
      [wanted, leading] = [undefined, true];
    }
    if (leading && screen.scene?.name === "lobby" && screen.menu) {
      const back = screen.menu.items.find(({ id }) => id.startsWith(BACK));
      if (back) screen.menu.path.forEach(() => pick(back.id));
      pick(QUIZ);
      leading = false;
    }
    if (isBusy) leading = false;
    $("play-pack").toggleAttribute("disabled", isBusy);
    const name = $select("pack").value;
    patch($("next-pack"), leading && t("{name} is next.", { name }));
  }

  $("pack").addEventListener("change", () => showTools(selected()));
  $("play-pack").addEventListener("click", () => {
    wanted = $select("pack").value;
    play();
    $("now").scrollIntoView();
  });
  $("remove-pack").addEventListener("click", () => remove($select("pack").value));
  return show;
}

/** @param {ListedPack} pack */
const option = ({ name, questions }) =>
  h("option", { value: name, "data-key": name }, t("{name} ({count})", { name, count: questions }));

/** @param {ListedPack} [pack] */
function showTools(pack) {
  if (!pack) return;
  $("edit-pack").setAttribute("href", `/editor?${new URLSearchParams({ pack: pack.name })}`);
  for (const format of ["xlsx", "csv", "zip"]) {
    const query = new URLSearchParams({ name: pack.name });
    $(`pack-${format}`).setAttribute("href", `/packs/export.${format}?${query}`);
  }
  $("only-zip").hidden = !pack.has_media;
  $("remove-pack").hidden = pack.starter;
}

/** @param {string} name */
async function remove(name) {
  const question = t("Remove the pack {name}? This cannot be undone.", { name });
  if (!(await sure(question, t("Remove")))) return;
  const { ok, said } = await ask(`/packs/remove?${new URLSearchParams({ name })}`);
  $("pack-said").classList.toggle("bad", !ok);
  patch(
    $("pack-said"),
    said.map((line) => phrase("p", line)),
  );
}
