"""A puppet's tab serves one test after another, as opening one costs more than most tests do."""

# What these do to a tab outlasts its page.
LASTING = ("add_init_script", "emulate_media", "expose_function", "on", "once", "route")


class Tab:
    """Each test gets its page loaded afresh, with empty storage. Only the caches are kept."""

    def __init__(self, context, open_in, complain):
        self.complain, self.is_altered = complain, False
        # A request to anywhere else breaks the box's content policy, which is such an error.
        context.on("console", lambda line: line.type == "error" and self.complain(line.text))
        context.on("weberror", lambda error: self.complain(error.error))
        self.puppet = open_in(context.new_page())
        self._page = page = self.puppet.page
        self._opened_as = self._state()
        for owner in page, context:
            for name in LASTING:
                if hasattr(owner, name):
                    setattr(owner, name, self._altering(getattr(owner, name)))

    def wake(self, viewport, complain):
        self.complain = complain
        self._page.set_viewport_size(viewport)
        self._page.go_back()  # unlike a reload, it does not ask the box about each file again

    def park(self):
        """Returns whether it is fit to be used again."""
        page = self._page
        if self.is_altered or page.is_closed() or self._state() != self._opened_as:
            page.context.close()
            return False
        page.evaluate("localStorage.clear(); history.scrollRestoration = 'manual'")
        self.complain = lambda _: None  # of requests that are cut short
        page.goto("about:blank")
        page.mouse.move(-1, -1)
        return True

    def _state(self):
        return self._page.url, [cookie["name"] for cookie in self._page.context.cookies()]

    def _altering(self, method):
        def altered(*args, **options):
            self.is_altered = True
            return method(*args, **options)

        return altered
