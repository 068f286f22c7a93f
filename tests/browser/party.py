"""A real `buzzbox --web`, and the browsers round it, each with storage of its own."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from buzzbox.i18n.languages import ENGLISH

PATIENCE_MS = 20_000
DOUBLE_TAP_MS = 350  # a second tap that comes sooner is dropped
PHONE, SMALL_PHONE, SIDEWAYS, TABLET = (390, 844), (360, 640), (740, 360), (820, 1180)
TINY_PHONE, TINY_SIDEWAYS, HUGE_TV = (320, 520), (568, 300), (3840, 2160)
TV, SMALL_TV, PROJECTOR, LAPTOP = (1920, 1080), (1280, 720), (1024, 768), (1280, 800)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert path, "no Chromium: `make test-browser` installs one"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


class Party:
    def __init__(self, parts, browser, folder, language=ENGLISH):
        self.parts, self.browser, self.complaints = parts, browser, []
        self.folder, self.language = folder, language
        self._switch_on("0")

    def restart(self):
        """At the same address. Pages that are left open complain of the lost socket."""
        self.process.terminate()
        self.process.wait(30)
        self._switch_on(self.origin.rpartition(":")[2])

    def _switch_on(self, port):
        command = [sys.executable, "-m", "buzzbox", "--web", "--port", port]
        command += ["--data", str(self.folder), "--lang", self.language.code]
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        self.process = self.parts.enter_context(
            subprocess.Popen(command, **streams, stderr=subprocess.PIPE, text=True, cwd=self.folder)
        )
        self.parts.callback(self.process.terminate)
        said = ""
        while "Host:" not in said:
            line = self.process.stderr.readline()
            assert line, f"the box stopped: {said}"
            said += line
        self.origin = re.search(r"TV: +(\S+)/", said)[1]
        self.code, self.pin = re.search(r"code=(\w+)", said)[1], re.search(r"pin=(\d+)", said)[1]

    def blank(self, size, **options):
        """A page whose errors, and whose requests to anywhere else, become complaints."""
        viewport = {"width": size[0], "height": size[1]}
        context = self.browser.new_context(viewport=viewport, base_url=self.origin, **options)
        self.parts.callback(context.close)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda line: line.type == "error" and self._complain(line.text))
        context.on("weberror", lambda error: self._complain(error.error))
        context.on("request", lambda request: self._asked_for(request.url))
        page = context.new_page()
        page.on("websocket", lambda socket: self._asked_for(socket.url.replace("ws", "http", 1)))
        return page

    def unlocked(self, path, size=LAPTOP, **options):
        page = self.blank(size, **options)
        page.goto(f"{path}?pin={self.pin}")
        return page

    def phone(self, name, size=PHONE, page=None):
        page = page or self.blank(size, has_touch=True, is_mobile=True)
        page.goto(f"/seat?code={self.code}")
        page.locator("#join [name=name]").fill(name)
        page.locator("#join button").click()
        expect(page.locator("#me .who")).to_have_text(name)
        return page

    def puppet(self, path, size, real_time=False, **options):
        """A real page, whose socket leads to the test instead of to the box."""
        return Puppet(self.blank(size, **options), f"{path}?pin={self.pin}", real_time)

    def _complain(self, what):
        self.complaints.append(str(what))

    def _asked_for(self, url):
        if not url.startswith(f"{self.origin}/"):
            self._complain(f"asked for {url}")


class Puppet:
    def __init__(self, page, address, real_time=False):
        self.page = page
        scripts = [(Path(__file__).parent / name).read_text() for name in ("puppet.js", "flaws.js")]
        page.add_init_script("\n".join(scripts) + ("" if real_time else "stopTheClock();"))
        page.goto(address)

    def show(self, message):
        self.page.evaluate("message => show(message)", message)

    @property
    def sent(self):
        return self.page.evaluate("sent")


def choose(page, *labels):
    """Clicks these buttons in turn, on a page that runs in real time."""
    for label in labels:
        button = page.get_by_role("button", name=label).first
        button.wait_for()
        page.wait_for_timeout(DOUBLE_TAP_MS)
        button.click()


def reads(page, words):
    expect(page.locator("#stage")).to_contain_text(words)


def quiz_with_no_clock(players):
    """The way through the host's menu. With a clock, a slow machine would run out of time."""
    return "Quiz", "First to 5", "Until you stop", f"Start: {players} playing"
