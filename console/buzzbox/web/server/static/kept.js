/** What this browser remembers. One that blocks storage throws, and forgets at each reload. */
export const kept = (() => {
  try {
    localStorage.probe = "";
    return localStorage;
  } catch {
    return {};
  }
})();
