"""A real `buzzbox --web`, and the browsers round it, each with storage of its own."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import expect, sync_playwright

from buzzbox.i18n.languages import ENGLISH
from tests.browser.tabs import Tab

PATIENCE_MS = 40_000  # reports and imports run at low priority, so a busy machine starves them
DOUBLE_TAP_MS = 350  # a second tap that comes sooner is dropped
PHONE, SMALL_PHONE, SIDEWAYS, TABLET = (390, 844), (360, 640), (740, 360), (820, 1180)
TINY_PHONE, TINY_SIDEWAYS, HUGE_TV = (320, 520), (568, 300), (3840, 2160)
TV, SMALL_TV, PROJECTOR, LAPTOP = (1920, 1080), (1280, 720), (1024, 768), (1280, 800)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
NO_AUTOPLAY = "--autoplay-policy=document-user-activation-required"  # as Chrome has it
STILL = {"reduced_motion": "reduce"}  # a page that moves is drawn sixty times a second
_KEY_TOWARDS = """(button) => {
  if (button.matches(":focus-visible")) return "Enter";
  const place = button.compareDocumentPosition(document.activeElement);
  return place & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab";
}"""

expect.set_options(timeout=PATIENCE_MS)


def launch(browser_type, *flags):
    path = shutil.which(os.environ.get("CHROMIUM", "chromium-headless-shell"))
    assert path, "no Chromium: `make test-browser` installs one"
    return browser_type.launch(executable_path=path, args=[*QUIET, NO_AUTOPLAY, *flags])


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, *flags)


class RunningBox:
    """It is switched on when something first asks where it is."""

    def __init__(self, parts, folder, language):
        self._parts, self._port = parts, "0"
        self.command = [sys.executable, "-m", "buzzbox", "--web", "--lang", language.code]
        self._folder, self.subcommand = folder, []
        self.parked_tabs = defaultdict(list)  # by all that they were opened with

    def restart(self, how=signal.SIGTERM):
        """At the same address. Pages that are left open complain of the lost socket."""
        self._port = self.on.origin.rpartition(":")[2]
        self.on.process.send_signal(how)
        self.on.process.wait(30)
        del self.on
        return self.on

    @cached_property
    def on(self):
        command = [*self.command, "--port", self._port, "--data", str(self._folder)]
        command += self.subcommand
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        process = self._parts.enter_context(
            subprocess.Popen(
                command, **streams, stderr=subprocess.PIPE, text=True, cwd=self._folder
            )
        )
        self._parts.callback(process.terminate)
        said = ""
        while "Host:" not in said:
            line = process.stderr.readline()
            assert line, f"the box stopped: {said}"
            said += line
        links = re.search(r"TV: +(\S+)/.*code=(\w+).*pin=(\d+)", said, re.DOTALL)
        return SimpleNamespace(process=process, origin=links[1], code=links[2], pin=links[3])


class Party:
    """Puppets only fetch files from a box, so many parties may share one `for_puppets`."""

    def __init__(self, parts, browser, folder, language=ENGLISH, for_puppets=None):
        self.parts, self.browser, self.complaints = parts, browser, []
        self.folder, self.language = folder, language
        self.box = RunningBox(parts, folder, language)
        self._for_puppets = for_puppets or self.box

    process = property(lambda self: self.box.on.process)
    origin = property(lambda self: self.box.on.origin)
    code = property(lambda self: self.box.on.code)
    pin = property(lambda self: self.box.on.pin)

    def restart(self):
        self.box.restart()

    def share_a_box(self):
        """Saves starting one, for a test that changes nothing on it."""
        self.box = self._for_puppets

    def blank(self, size, origin=None, **options):
        """A page whose errors, and whose requests to anywhere else, become complaints."""
        origin = origin or self.origin
        context = self._context(size, origin, **options)
        self.parts.callback(context.close)

        def asked_for(url):
            if not url.startswith(f"{origin}/"):
                self._complain(f"asked for {url}")

        context.on("console", lambda line: line.type == "error" and self._complain(line.text))
        context.on("weberror", lambda error: self._complain(error.error))
        context.on("request", lambda request: asked_for(request.url))
        page = context.new_page()
        page.on("websocket", lambda socket: asked_for(socket.url.replace("ws", "http", 1)))
        return page

    def unlocked(self, path, size=LAPTOP, **options):
        page = self.blank(size, **STILL | options)
        page.goto(f"{path}?pin={self.pin}")
        return page

    def phone(self, name, size=PHONE, page=None):
        page = page or self.blank(size, has_touch=True, is_mobile=True, **STILL)
        page.goto(f"/seat?code={self.code}")
        page.locator("#join [name=name]").fill(name)
        page.locator("#join button").click()
        expect(page.locator("#me .who")).to_have_text(name)
        return page

    def puppet(self, path, size, real_time=False, **options):
        """A real page, whose socket leads to the test instead of to the box."""
        box = self._for_puppets.on
        address = f"{path}?pin={box.pin}"
        open_in = partial(Puppet, address=address, real_time=real_time, has_a_voice=False)
        # Going back to the host's page would fill in its forms again.
        if self._for_puppets is self.box or path == "/host":
            return open_in(self.blank(size, box.origin, **options))
        parked = self._for_puppets.parked_tabs[str((path, real_time, sorted(options.items())))]
        if parked:
            (tab := parked.pop()).wake({"width": size[0], "height": size[1]}, self._complain)
        else:
            tab = Tab(self._context(size, box.origin, **options), open_in, self._complain)
        loan = self.parts.enter_context(ExitStack())
        loan.callback(lambda: tab.park() and parked.append(tab))
        tab.puppet.close = loan.close
        return tab.puppet

    def _context(self, size, origin, **options):
        viewport = {"width": size[0], "height": size[1]}
        context = self.browser.new_context(viewport=viewport, base_url=origin, **options)
        context.set_default_timeout(PATIENCE_MS)
        return context

    def _complain(self, what):
        self.complaints.append(str(what))


class Puppet:
    def __init__(self, page, address, real_time=False, has_a_voice=True):
        self.page, self.close = page, page.context.close
        scripts = [(Path(__file__).parent / name).read_text() for name in ("puppet.js", "flaws.js")]
        scripts += [] if has_a_voice else ["withNoVoice();"]
        page.add_init_script("\n".join(scripts) + ("" if real_time else "stopTheClock();"))
        page.goto(address)

    def show(self, message):
        call(self.page, "show", message)

    @property
    def sent(self):
        return self.page.evaluate("sent")


def call(page, function, *arguments):
    """As `evaluate` does, but by way of JSON, which carries a message several times as quickly."""
    return page.evaluate(f"all => ({function})(...JSON.parse(all))", json.dumps(arguments))


def choose(page, *labels):
    """Clicks these buttons in turn, on a page that runs in real time."""
    for label in labels:
        button = page.get_by_role("button", name=label).first
        button.wait_for()
        page.wait_for_timeout(DOUBLE_TAP_MS)
        button.click()


def enter(page, name):
    """Tabs to a button, as someone with no pointer would, and presses it."""
    button = page.get_by_role("button", name=name).first
    expect(button).to_be_visible()
    for _ in range(60):
        page.keyboard.press(key := button.evaluate(_KEY_TOWARDS))
        if key == "Enter":
            return
    raise AssertionError(f"Tab never reaches {name!r}")


def reads(page, words):
    expect(page.locator("#stage")).to_contain_text(words)


def quiz_with_no_clock(players):
    """The way through the host's menu. With a clock, a slow machine would run out of time."""
    return "Quiz", "First to 5", "Until you stop", f"Start: {players} playing", "We know it"
