// Keeps a plug-in's faulty script from stopping a page, and tells the box where the fault is.

/** @import { Scene } from "./stage.js" */

const listed = document.querySelector("meta[name=plugins]")?.getAttribute("content") ?? "";

/** @param {string} game */
export const isAPlugin = (game) => listed.split(" ").includes(game);

/**
 * A scene whose functions, and whose rule pictures, call `giveUp` where they would have thrown.
 * @type {(module: Record<string, any>, giveUp: (error: unknown) => void) => Scene}
 */
export function guarded(module, giveUp) {
  /** @type {(part: any) => any} */
  function watched(part) {
    if (typeof part !== "function") return part;
    return (/** @type {unknown[]} */ ...args) => {
      try {
        return part(...args);
      } catch (error) {
        giveUp(error);
      }
    };
  }
  /** @type {(parts: object) => any} */
  const each = (parts) =>
    Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, watched(part)]));
  return { ...each(module), rulePictures: each(module.rulePictures ?? {}) };
}

/** @type {(game: string, error: unknown) => Promise<void>} */
export async function reportFault(game, error) {
  console.error(`The plug-in ${game} failed, so its widgets are drawn instead.`, error);
  const folder = `/static/games/${game}/`;
  const inItsFolder = new RegExp(`${folder}([\\w./-]+):(\\d+)`);
  let trace = error instanceof Error ? (error.stack ?? "") : "";
  if (error instanceof SyntaxError && !inItsFolder.test(trace)) trace = await placeOfTypo(folder);
  const [, file = "scene.js", line = 0] = trace.match(inItsFolder) ?? [];
  const fault = { game, message: String(error).slice(0, 200), file, line: Number(line) };
  await fetch("/scene-fault", { method: "POST", body: JSON.stringify(fault) }).catch(() => {});
}

/**
 * `import()` does not say where a syntax error is. A script element tells the window.
 * @type {(folder: string) => Promise<string>}
 */
function placeOfTypo(folder) {
  return new Promise((resolve) => {
    addEventListener("error", ({ filename, lineno }) => {
      if (filename?.includes(folder)) resolve(`${filename}:${lineno}`);
    });
    const script = document.createElement("script");
    Object.assign(script, { type: "module", src: `${folder}scene.js` });
    script.onload = script.onerror = () => resolve("");
    document.head.append(script);
  });
}
