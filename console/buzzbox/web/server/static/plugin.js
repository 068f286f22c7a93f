// All that a plug-in's scene may import. docs/reference.md lists these, and they stay as they are.

export { badge, buzzer, colourOf, does, drawing, figures, fitted, h, headline } from "./kit.js";
export { key, nameTag, phrase } from "./kit.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {Pick<import("./stage.js").Context, "me" | "players" | "player">} Context */
