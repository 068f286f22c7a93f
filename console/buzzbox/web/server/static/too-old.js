// Tells a browser that cannot run the pages so. It is ES5 and no module, so that any can run this.

(function () {
  /**
   * The page's policy forbids trying out syntax, so this asks for two things of the same age.
   * Both came with Safari 14, and by Chrome 88.
   * @returns {boolean}
   */
  function isNewEnough() {
    try {
      document.querySelector(":is(html)");
      return typeof window.Promise.any === "function";
    } catch (error) {
      return false;
    }
  }

  if (!isNewEnough()) {
    document.documentElement.className += " too-old";
    var notice = document.getElementById("too-old");
    if (notice) notice.removeAttribute("hidden");
  }
})();
