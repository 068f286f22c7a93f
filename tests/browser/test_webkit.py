"""A phone's whole game in WebKit, the engine of Safari, against the real box in real time."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from buzzbox_engines.play import with_variants
from buzzbox_engines.registry import GAMES
from tests.browser.party import DOUBLE_TAP_MS, PATIENCE_MS, SMALL_TV

# Selenium warns of its own call.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@pytest.fixture
def webkit(parts, tmp_path):
    """Debian's build has no headless mode, so it gets a screen of its own."""
    driver = shutil.which("WebKitWebDriver")
    assert driver, "no WebKit: `make test-browser` installs it"
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x1024x24"]
    screen = parts.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    parts.callback(screen.terminate)
    env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(driver, env=env)
    browser = parts.enter_context(webdriver.WebKitGTK(options, service))
    browser.set_window_size(420, 860)
    browser.implicitly_wait(20)
    return browser


@pytest.mark.xdist_group("waiting")
def test_a_phone_joins_reads_the_rules_and_plays_to_the_podium(party, webkit):
    tv = party.unlocked("/", SMALL_TV, reduced_motion="reduce")
    wait = WebDriverWait(webkit, PATIENCE_MS / 1000)

    def tap(words):
        named = f"starts-with(normalize-space(), '{words}') or @aria-label='{words}'"
        button = By.XPATH, f"//button[{named}]"
        webkit.find_element(*button)
        tv.wait_for_timeout(DOUBLE_TAP_MS)  # from when it appeared, or the tap would be dropped
        webkit.find_element(*button).click()

    def shows(words):
        wait.until(lambda _: words in webkit.find_element(By.ID, "play").text)

    webkit.get(f"{party.origin}/seat?code={party.code}")
    wait.until(lambda _: webkit.find_element(By.ID, "join").is_displayed())
    webkit.find_element(By.NAME, "name").send_keys("Ana")
    tap("Join")
    shows("Choose a game")
    for words in "Last one loses", "How to play":
        tap(words)
    shows("The slowest loses the round")
    for words in "Got it", "Options", "Lives: 3", "Lives: 5":
        tap(words)
    shows("Lives: 1")
    for words in "Back", "Bots", "Add a bot", "Back":
        tap(words)
    tap("Start: 2 playing")
    tap("I know it")
    shows("Press when its lights turn green")
    buzzer = webkit.find_element(By.CLASS_NAME, "buzzer")
    tv.wait_for_function("() => document.querySelector('.go')")
    tv.wait_for_timeout(700)  # no guess, and no tie with the bot
    buzzer.click()
    shows(" of 2")
    shows("Rematch")
    expect(tv.locator(".finisher")).to_have_count(2)

    each_has_pictures = """const [ids, done] = arguments;
        import("/static/stage.js")
          .then(({ load }) => Promise.all(ids.map(load)))
          .then((scenes) => done(scenes.map((scene) => Boolean(scene.rulePictures))));"""
    ids = [game.id for game in with_variants(GAMES)]
    assert webkit.execute_async_script(each_has_pictures, ids) == [True] * len(ids)
