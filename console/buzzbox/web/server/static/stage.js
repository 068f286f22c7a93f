// Draws each page that the box sends, with the scene that it names. docs/reference/scenes.md has the contract.

import { h, patch } from "./dom.js";
import { fitAll } from "./fit.js";
import { settle, sliding } from "./motion.js";
import { guarded, isAPlugin, reportFault } from "./plugin-guard.js";
import * as languages from "./scenes/languages.js";
import * as learn from "./scenes/learn.js";
import * as lobby from "./scenes/lobby.js";
import { call, list, vote } from "./scenes/night.js";
import { finale, standings } from "./scenes/night-scores.js";
import * as panel from "./scenes/panel.js";
import * as pause from "./scenes/pause.js";
import * as reportCards from "./scenes/report-cards.js";
import * as results from "./scenes/results.js";
import * as signing from "./scenes/signing.js";
import * as teaching from "./scenes/teaching.js";
import * as title from "./scenes/title.js";
import * as touch from "./scenes/touch.js";
import * as welcome from "./scenes/welcome.js";
import { teamOf } from "./teams.js";

/** @import { Child } from "./dom.js" */
/** @import { Brand, FromPhone, Player, Screen, TablePage } from "./protocol.js" */
/** @import { Team } from "./teams.js" */

/**
 * @typedef {object} Context What a scene has besides its data.
 * @property {Player | null} me Whose phone this is.
 * @property {Player[]} players
 * @property {(seat: number) => Player} player
 * @property {(team: number) => Team} team
 * @property {Screen} screen For its keys and its menu.
 * @property {TablePage | null} table All that the TV was told.
 * @property {Brand | null} [brand] A kiosk's name and look.
 * @property {boolean} [sound] On the TV, whether it has the table's sound.
 * @property {() => Element | null} [seatOffer] On a party's TV, a button that seats its viewer.
 * @property {string} [buzzer] On a phone, the name of its player's.
 * @property {{ own: boolean, room: boolean }} [voices] On a phone, whose speech would be heard.
 * @property {Record<string, any>} local Kept for as long as the scene is on this page.
 * @property {(key: string | number, lengthsMs: number[]) => number} step How many of these
 *   lengths have passed since `key` was first drawn. On a page that has just arrived, all have.
 * @property {(message: FromPhone) => void} send
 * @property {(game: string) => Scene | undefined} sceneOf A redraw follows, if it is yet to load.
 */

/**
 * @typedef {object} Scene What a scene's module exports.
 * @property {(data: any, context: Context) => Child} tv
 * @property {(data: any, context: Context) => Child} phone
 * @property {(data: any, context: Context) => Child} [host] Its controls on the host's page.
 * @property {(data: any, context: Context) => Child} [pad] A player's controls on a touch screen.
 * @property {Record<string, () => Element>} [rulePictures] By the names on its rule cards.
 * @property {(data: any, context: Context) => Child} [status] For the phone's header.
 * @property {(value: any, data: any, context: Context) => void} [tapped]
 * @property {(key: string, data: any, context: Context) => boolean} [typed] True if it took it.
 * @property {(data: any) => number} [finaleMs] How long this is to stay before the podium.
 * @property {boolean} [showsTheMenu] Its TV has the cursor of those who play on keys.
 */

/**
 * @typedef {Pick<Context, "me" | "players" | "screen" | "table" | "brand" | "sound" | "seatOffer" | "buzzer" | "voices">} Shown
 */

/** @type {Map<string, Scene>} */
const scenes = new Map(
  Object.entries({ learn, lobby, panel, pause, results, signing, teaching, title, welcome }),
);
scenes.set("languages", languages).set("report-cards", reportCards).set("touch", touch);
for (const [name, scene] of Object.entries({ list, call, vote, standings, finale })) {
  scenes.set(`night-${name}`, scene);
}
/** @type {Map<string, Promise<Scene>>} */
const loads = new Map();
/** @type {Stage[]} */
const stages = [];

/**
 * Fetches a game's scene. If that fails, the game is drawn as on its panel.
 * @param {string} game
 */
export function load(game) {
  const name = `games/${game}`;
  const fetched = async () => {
    const sheet = h("link", { rel: "stylesheet", href: `/static/${name}/scene.css` });
    const styled = new Promise((resolve, reject) => {
      sheet.addEventListener("load", resolve);
      sheet.addEventListener("error", reject);
    });
    document.head.append(sheet);
    const both = Promise.all([import(`/static/${name}/scene.js`), styled]);
    /** @param {unknown} error */
    const giveUp = (error) => {
      if (isAPlugin(game)) reportFault(game, error);
      scenes.set(name, panel);
      queueMicrotask(() => stages.forEach((stage) => stage.redraw()));
      return panel;
    };
    /** @type {Scene} */
    const scene = await both
      .then(([module]) => (isAPlugin(game) ? guarded(module, giveUp) : module))
      .catch(giveUp);
    scenes.set(name, scene);
    return scene;
  };
  const loading = loads.get(name) ?? fetched();
  loads.set(name, loading);
  return loading;
}

/**
 * Gives a game's scene if it has come, and otherwise calls back once it has.
 * @type {(game: string, then: () => void) => Scene | undefined}
 */
export function loaded(game, then) {
  const scene = scenes.get(`games/${game}`);
  if (!scene) load(game).then(then);
  return scene;
}

export class Stage {
  /**
   * @param {HTMLElement} root
   * @param {"tv" | "phone" | "host" | "pad"} side
   * @param {object} options
   * @param {HTMLElement} options.backdrop It is told the scene's name, in `data-scene`.
   * @param {Context["send"]} [options.send]
   * @param {() => void} [options.drawing] Called just before each drawing.
   */
  constructor(root, side, { backdrop, send = () => {}, drawing = () => {} }) {
    this.root = root;
    this._side = side;
    this._backdrop = backdrop;
    this._send = send;
    this._drawing = drawing;
    this.name = "";
    /** @type {Scene} */
    this.scene = panel;
    /** @type {unknown} */
    this.data = null;
    /** @type {Context | null} */
    this.context = null;
    this.cameAtMs = -Infinity; // when this scene took the last one's place
    /** @type {Shown | null} */
    this._newest = null;
    /** @type {Map<string | number, number>} */
    this._stepsBeganMs = new Map();
    this._stepsDrawn = new Set();
    this._finaleEndsMs = 0;
    this._arrived = false;
    /** @type {number[]} */
    this._timers = [];
    stages.push(this);
    new ResizeObserver(() => fitAll(root)).observe(root);
    document.fonts.addEventListener("loadingdone", () => fitAll(root));
  }

  /** @param {Shown} shown */
  show(shown) {
    this._newest = shown;
    this.redraw();
  }

  redraw() {
    if (!this._newest) return;
    this._timers.splice(0).forEach(clearTimeout);
    const { name, data } = this._newest.screen.scene ?? { name: "panel", data: null };
    const cover = /** @type {any} */ (data)?.cover;
    if (name === "title" && !cover.icon) load(cover.id); // the countdown hides the wait
    const scene = scenes.get(name);
    const finaleLeftMs = name === "results" ? this._finaleEndsMs - performance.now() : 0;
    if (!scene) return void load(name.replace("games/", "")).then(() => this.redraw());
    if (finaleLeftMs > 0) this._redrawIn(finaleLeftMs);
    else
      this._take(
        name,
        this._side === "host" || scene[this._side] ? scene : panel,
        data,
        this._newest,
      );
    this._draw();
  }

  /** @type {(name: string, scene: Scene, data: unknown, shown: Shown) => void} */
  _take(name, scene, data, shown) {
    const isNew = name !== this.name;
    if (isNew) this.cameAtMs = this.name ? performance.now() : -Infinity;
    const finaleMs = this.name && scene.finaleMs?.(data);
    this._finaleEndsMs = finaleMs ? this._finaleEndsMs || performance.now() + finaleMs : 0;
    [this.name, this.scene, this.data] = [name, scene, data];
    this.context = {
      ...shown,
      player: (seat) => shown.players.find((each) => each.seat === seat) ?? stranger(seat),
      team: (number) => teamOf(number, shown.screen),
      local: isNew ? {} : (this.context?.local ?? {}),
      step: (key, lengthsMs) => this._step(key, lengthsMs),
      send: this._send,
      sceneOf: (game) => loaded(game, () => this.redraw()),
    };
  }

  _draw() {
    const { root, scene, data, context } = this;
    if (!context) return;
    const id = scene === panel ? "panel" : this.name.replace("games/", "");
    // Or a game called "hearts" would be styled as the kit's hearts are.
    const name = this.name !== id && scene !== panel && isAPlugin(id) ? `plugin-${id}` : id;
    this._stepsDrawn.clear();
    const content = scene[this._side]?.(data, context);
    for (const key of this._stepsBeganMs.keys()) {
      if (!this._stepsDrawn.has(key)) this._stepsBeganMs.delete(key);
    }
    this._backdrop.dataset.scene = name;
    this._drawing();
    sliding(root, () => {
      patch(root, h(`div.scene.${this._side}.${name}`, { "data-key": name }, content));
      fitAll(root);
    });
    if (!this._arrived) settle(root);
    this._arrived = true;
  }

  /** @type {Context["step"]} */
  _step(key, lengthsMs) {
    const beganMs = this._stepsBeganMs.get(key) ?? (this._arrived ? performance.now() : -Infinity);
    this._stepsBeganMs.set(key, beganMs);
    this._stepsDrawn.add(key);
    let leftMs = beganMs - performance.now();
    const step = lengthsMs.findIndex((lengthMs) => (leftMs += lengthMs) > 0);
    if (step >= 0) this._redrawIn(leftMs);
    return step < 0 ? lengthsMs.length : step;
  }

  /** @param {number} ms */
  _redrawIn(ms) {
    this._timers.push(setTimeout(() => this.redraw(), Math.ceil(ms)));
  }
}

/**
 * Someone whom a scene mentions may have left the table since.
 * @type {(seat: number) => Player}
 */
const stranger = (seat) => ({
  seat,
  name: "?",
  colour: "#cfc8f2",
  shape: "ring",
  kind: "phone",
  playing: false,
  away: true,
  lamp: false,
  bound_us: null,
  team: 0,
  is_a_pad: false,
});
