"""From a phone's press to the TV's painted frame, beside a bare page on a bare WebSocket relay.

Four scripted phones work the real box: taps in the lobby, which nobody can race, and then flips in
`fiesen7`, which wait until every phone has vouched that it pressed no sooner. After each, one
message goes through the relay. Chromium's Element Timing says when each frame was presented.
"""

import asyncio
import json
import random
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from tempfile import TemporaryDirectory
from threading import Thread

from aiohttp import web
from websocket import create_connection

from buzzbox.modes.learn import SKIP
from buzzbox_engines.views import BACK
from tests.benchmarks.figures import percentile, ratio

PHONES, PRESSES = 4, 80
TO_THE_KIDS_GAME = ("ShowToPlayers:fiesen7", "ShowToPlayers:presets", "ChoosePreset:fiesen7/kids")
# Each message adds a dot to the page, and the browser reports when it has shown that dot.
NOTE_PAINTS = """
    window.paints = [];
    new PerformanceObserver((list) => {
      for (const dot of list.getEntries()) paints.push(performance.timeOrigin + dot.renderTime);
    }).observe({ type: "element" });
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address);
        this.addEventListener("message", () => {
          const dot = document.createElement("p");
          Object.assign(dot, { textContent: ".", elementTiming: "dot" });
          Object.assign(dot.style, { position: "fixed", top: 0, left: 0, zIndex: 9 });
          document.body.append(dot);
        });
      }
    };
"""
BARE_PAGE = """<h1>0</h1><script>
  new WebSocket(`ws://${location.host}/ws`).onmessage = ({ data }) => {
    document.querySelector("h1").textContent = data;
  };
</script>"""


async def relay():
    sockets = set()

    async def page(request):
        return web.Response(text=BARE_PAGE, content_type="text/html")

    async def socket(request):
        await (mine := web.WebSocketResponse()).prepare(request)
        sockets.add(mine)
        async for message in mine:
            for other in sockets - {mine}:
                await other.send_str(message.data)
        return mine

    (app := web.Application()).add_routes([web.get("/", page), web.get("/ws", socket)])
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    print(runner.addresses[0][1], flush=True)
    await asyncio.Event().wait()


class Phone:
    def __init__(self, party, name):
        self._socket = create_connection(party.origin.replace("http", "ws") + "/ws/seat")
        self.page = None
        self.send(type="hello", code=party.code, name=name)
        Thread(target=self._listen, daemon=True).start()

    def send(self, **message):
        self._socket.send(json.dumps(message))

    def key(self, key, down):
        self.send(type="key", key=key, down=down, t=time.monotonic() * 1000)

    def _listen(self):
        while self._socket.connected:
            try:
                message = json.loads(self._socket.recv())
            except Exception:  # the box has been switched off
                return
            if message["type"] == "ping":
                self.send(type="pong", n=message["n"], t=time.monotonic() * 1000)
            elif message["type"] == "seat":
                self.page = message


def ms_to_paint(page, press):
    page.evaluate("paints.length = 0")
    time.sleep(0.05 + random.random() / 50)  # at any moment between two frames
    pressed_ms = time.time() * 1000
    press()
    time.sleep(0.25)
    return page.wait_for_function("() => paints[0]").json_value() - pressed_ms


def taps(tv, phones):
    """Opens a game in the lobby and closes it again, and yields the time of each."""
    for entry in cycle(("ShowToPlayers:poli", BACK.action.id)):
        yield ms_to_paint(tv, partial(phones[0].send, type="pick", id=entry))


def flips(tv, phones):
    """Plays with the hints, and yields the time of each flip."""
    for entry in (*TO_THE_KIDS_GAME, "StartGame:fiesen7"):
        phones[0].send(type="pick", id=entry)
    time.sleep(0.3)
    for phone in phones:
        phone.send(type="do", id=SKIP.id)
    while True:
        time.sleep(0.3)
        scene = phones[0].page["screen"]["scene"]
        if scene["name"] == "results":
            phones[0].send(type="pick", id="Rematch:")
        data = scene["data"]
        due = data.get("announced") or (data.get("hint") or {}).get("seat")
        if phone := next((each for each in phones if each.page["me"]["seat"] == due), None):
            calls = [choice["words"] for choice in data["choices"]]
            right = data["hint"]["numbers"] if calls else None
            key = "ABC"[calls.index(right)] if right in calls else "C" if calls else "A"
            if calls:
                phone.key(key, True)
                time.sleep(0.5)  # until the call's echo has ended
            else:
                yield ms_to_paint(tv, partial(phone.key, key, True))
            phone.key(key, False)


def figures():
    from tests.browser.party import TV, Party, chromium

    with TemporaryDirectory() as folder, chromium() as browser, ExitStack() as parts:
        command = [sys.executable, "-m", "tests.benchmarks.paint"]
        server = parts.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        parts.callback(server.terminate)
        address = f"127.0.0.1:{int(server.stdout.readline())}"
        party = Party(parts, browser, folder)
        tv, bare = party.blank(TV), party.blank(TV)
        for page, url in (tv, f"/?pin={party.pin}"), (bare, f"http://{address}/"):
            page.add_init_script(NOTE_PAINTS)
            page.goto(url)
        sender = create_connection(f"ws://{address}/ws")
        phones = [Phone(party, f"Player {number}") for number in range(PHONES)]
        time.sleep(2)  # for their clocks to be learnt
        for name, presses in ("a tap in the lobby", taps), ("a flip in a race", flips):
            ours_ms, theirs_ms = [], []
            for ms in islice(presses(tv, phones), PRESSES):
                ours_ms.append(ms)
                time.sleep(0.2)  # until the TV is still again
                theirs_ms.append(ms_to_paint(bare, partial(sender.send, str(ms))))
            for figure, share in ("median", 0.5), ("p95", 0.95):
                ours, theirs = percentile(ours_ms, share), percentile(theirs_ms, share)
                row = ratio(f"to the TV's frame, {figure}: {name}", ours, theirs, "ms", 2)
                yield row if figure == "p95" else row._replace(target="", met=True)


if __name__ == "__main__":
    asyncio.run(relay())
