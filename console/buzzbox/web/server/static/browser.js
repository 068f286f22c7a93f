// What a browser may or may not let a page do: remember things, and keep the screen on.

/**
 * What this browser remembers. One that blocks storage throws, and forgets at each reload.
 * @type {Record<string, string | undefined>}
 */
export const kept = (() => {
  try {
    localStorage.probe = "";
    return localStorage;
  } catch {
    return {};
  }
})();

/** Browsers offer this only over HTTPS or on localhost, and let go whenever the page is hidden. */
export function stayAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  ask();
}
