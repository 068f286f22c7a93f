"""The live events through a real Mosquitto, which each test starts on the loopback address."""

import gc
import json
import signal
import time
from contextlib import closing
from pathlib import Path

import pytest

from buzzbox.config.schema import MqttConfig
from buzzbox.live.events import Cue
from buzzbox.live.mqtt import Broker
from buzzbox.live.outbox import MOST_WAITING, Outbox
from tests.console.cli.conftest import run  # noqa: F401
from tests.listeners import PASSWORD, PATIENCE_S, USER, Mosquitto

# paho leaves the socket of a failed handshake to the garbage collector.
pytestmark = pytest.mark.filterwarnings("ignore:unclosed <ssl.SSLSocket:ResourceWarning")

DEMO = "--box box.toml demo slowest --seats 2 --seed 1 --events log"


@pytest.fixture
def mosquitto(parts, tmp_path):
    yield Mosquitto(parts, tmp_path)
    gc.collect()


def describe(mosquitto, password=PASSWORD):
    Path("box.toml").write_text(
        f'[mqtt]\nhost = "127.0.0.1"\nport = {mosquitto.port}\ntopic = "pub/quiz"\n'
        f'username = "{USER}"\npassword = "{password}"\n'
    )


def connected(mosquitto):
    return Broker(MqttConfig("127.0.0.1", mosquitto.port, username=USER, password=PASSWORD))


def test_a_subscriber_gets_what_the_file_does(run, mosquitto):  # noqa: F811
    heard = mosquitto.subscribe()
    describe(mosquitto)
    assert run(DEMO)[0] == 0
    events = [json.loads(line) for line in Path("log").read_text().splitlines()]
    assert events[-1]["event"] == "game_ended"
    published = [heard.get(timeout=PATIENCE_S) for _ in events]
    assert published == [(f"pub/quiz/{event['event']}", event) for event in events]


def test_a_dead_broker_costs_a_line_in_the_log(run, mosquitto, caplog):  # noqa: F811
    describe(mosquitto)
    mosquitto.stop()
    assert run(DEMO)[0] == 0
    [message] = caplog.messages
    assert "cannot be reached: Connection refused" in message


def test_doctor_tells_a_wrong_password_from_a_dead_broker(run, mosquitto):  # noqa: F811
    def finding():
        checks = json.loads(run("doctor --json")[1])["checks"]
        return next(f"{c['status']}: {c['detail']}" for c in checks if c["check"] == "mqtt")

    broker = f"The MQTT broker at 127.0.0.1:{mosquitto.port}"
    describe(mosquitto)
    assert finding() == f"ok: {broker} accepts the box."
    describe(mosquitto, "wrong")
    assert finding() == f"fault: {broker} refuses the box: Not authorized."
    with Path("box.toml").open("a") as file:
        file.write("tls = true")  # which this broker does not speak, so no password may go to it
    assert finding().startswith(f"fault: {broker} cannot be reached")
    mosquitto.stop()
    assert finding() == f"fault: {broker} cannot be reached: Connection refused."


def test_it_comes_back_to_a_broker_that_has_restarted(mosquitto):
    broker = connected(mosquitto)
    with closing(Outbox(broker)) as outbox:
        broker.check()
        mosquitto.stop()
        mosquitto.start()
        heard = mosquitto.subscribe()
        for number in range(PATIENCE_S * 10):
            outbox.hear([Cue(0, number, "quiz")])
            time.sleep(0.1)
            if not heard.empty():
                break
        assert heard.get_nowait()[0] == "buzzbox/cue"


def test_a_frozen_broker_fills_no_queue_without_bound(mosquitto):
    broker = connected(mosquitto)
    with closing(Outbox(broker)) as outbox:
        broker.check()
        mosquitto.process.send_signal(signal.SIGSTOP)
        for _ in range(20):  # 80 MB in all, which no socket's buffer holds
            outbox.hear([Cue(0, 0, "x" * 1000)] * MOST_WAITING)
            time.sleep(0.05)
        assert 0 < len(broker._client._out_packet) <= MOST_WAITING
        mosquitto.stop()
