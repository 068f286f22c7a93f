/** Browsers offer this only over HTTPS or on localhost, and let go whenever the page is hidden. */
export function stayAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  ask();
}
