"""From a phone's press to the TV's painted frame, beside a bare page on a bare WebSocket relay.

Four scripted phones play `fiesen7` on the real box, and each flip of a card is timed. After each,
one message goes through the relay. A frame is painted when the page's thread has finished it.
"""

import asyncio
import json
import random
import subprocess
import sys
import time
from contextlib import ExitStack
from tempfile import TemporaryDirectory
from threading import Thread

from aiohttp import web
from websocket import create_connection

from tests.benchmarks.figures import percentile, ratio

PHONES, FLIPS = 4, 150
TO_PRACTICE = ("ShowToPlayers:fiesen7", "ShowToPlayers:presets", "ChoosePreset:fiesen7/practice")
NOTE_PAINTS = """
    window.paints = [];
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address);
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => paints.push(performance.timeOrigin + performance.now());
        this.addEventListener("message", () => requestAnimationFrame(() => port2.postMessage(0)));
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


def flips(party, tv):
    """Plays with the hints, and yields the time of each flip."""
    phones = [Phone(party, f"Player {number}") for number in range(PHONES)]
    time.sleep(2)
    for entry in (*TO_PRACTICE, "StartGame:fiesen7"):
        phones[0].send(type="pick", id=entry)
    while True:
        time.sleep(0.7)  # for the last call's echo to end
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
            else:
                yield ms_to_paint(tv, lambda phone=phone, key=key: phone.key(key, True))
            phone.key(key, False)


def figures():
    from tests.browser.party import TV, Party, chromium

    ours_ms, theirs_ms = [], []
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
        for count, ms in zip(range(FLIPS), flips(party, tv), strict=False):
            ours_ms.append(ms)
            time.sleep(0.4)  # until the card has landed
            theirs_ms.append(ms_to_paint(bare, lambda count=count: sender.send(str(count))))
    for name, share in ("median", 0.5), ("p95", 0.95):
        ours, theirs = percentile(ours_ms, share), percentile(theirs_ms, share)
        figure = ratio(f"a phone's press to the TV's frame, {name}", ours, theirs, "ms", 2)
        yield figure if name == "p95" else figure._replace(target="", met=True)


if __name__ == "__main__":
    asyncio.run(relay())
