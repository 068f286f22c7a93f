"""The scenes in Chromium: their longest frames on a slow processor, and what a phone must load."""

from contextlib import ExitStack
from tempfile import TemporaryDirectory

from buzzbox.i18n.languages import LANGUAGES
from tests.benchmarks.figures import Figure
from tests.browser.party import PHONE, TV, Party, chromium
from tests.browser.tours import BY_ID, tour, unlike, visit

SLOWED, LONGEST_FRAME_MS, MOST_TO_JOIN_KB = 4, 100, 300
MOST_MOMENTS, WATCHED_MS = 24, 600
# The longest time between two frames, while each message arrives and its motion plays.
LONGEST_FRAME = """async ([messages, forMs]) => {
  const frame = () => new Promise((done) => requestAnimationFrame(() => done(performance.now())));
  let longest = 0;
  for (const message of messages) {
    let last = await frame();
    setTimeout(() => tell(JSON.stringify(message)));
    for (const until = last + forMs; last < until; ) {
      const now = await frame();
      [longest, last] = [Math.max(longest, now - last), now];
    }
  }
  return longest;
}"""
BARE_PAGE = """<h1 style="position: absolute">0</h1><script>
  const tell = (text) => {
    const title = document.querySelector("h1");
    title.textContent = text;
    title.animate({ transform: ["translateX(50vw)", "none"] }, 400);
  };
</script>"""


def longest_frame_ms(page, messages):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    longest = page.evaluate(LONGEST_FRAME, [messages, WATCHED_MS])
    page.context.close()
    return longest


def frames(party):
    tours = {"lobby": visit(phones=8)}
    tours |= {game.id: tour(game.id, seats=min(game.seats[-1], 8)) for game in BY_ID.values()}
    for side, path, size in ("TV", "/", TV), ("phone", "/seat", PHONE):
        (bare := party.blank(size)).set_content(BARE_PAGE)
        baseline = f"{longest_frame_ms(bare, [*range(MOST_MOMENTS)]):.0f} ms"
        for name, pages in tours.items():
            messages = [message for _, message in unlike(pages[path])]
            messages = messages[:: len(messages) // MOST_MOMENTS + 1]
            puppet = party.puppet(path, size, real_time=True)
            puppet.page.evaluate(
                "id => import('/static/stage.js').then((m) => m.load(id))",
                name if name != "lobby" else "quiz",
            )
            puppet.show(messages[0])
            longest = longest_frame_ms(puppet.page, messages[1:])
            measure, target = (
                f"longest frame, slowed {SLOWED}x: {name}, {side}",
                f"<= {LONGEST_FRAME_MS} ms",
            )
            yield Figure(
                measure, f"{longest:.0f} ms", baseline, "", target, longest <= LONGEST_FRAME_MS
            )


def kilobytes_to_join(party):
    """All that crosses the network, headers and messages too, until the lobby is whole."""
    page, sizes = party.blank(PHONE, has_touch=True), []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    network.on(
        "Network.webSocketFrameReceived",
        lambda frame: sizes.append(len(frame["response"]["payloadData"].encode())),
    )
    party.phone("Ana", page=page)
    page.wait_for_timeout(1500)
    return sum(sizes) / 1000


def figures():
    with chromium() as browser:
        for language in LANGUAGES.values():
            with TemporaryDirectory() as folder, ExitStack() as parts:
                size = kilobytes_to_join(Party(parts, browser, folder, language))
            measure, target = f"a phone loads, to join: {language.code}", f"< {MOST_TO_JOIN_KB} KB"
            yield Figure(measure, f"{size:.0f} KB", "", "", target, size < MOST_TO_JOIN_KB, True)
        with TemporaryDirectory() as folder, ExitStack() as parts:
            yield from frames(Party(parts, browser, folder))
