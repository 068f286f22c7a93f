"""Publishes live events to an MQTT broker, each under a topic that ends in its name."""

import errno
import sys
from collections.abc import Sequence
from contextlib import suppress
from threading import Event
from typing import Any

import msgspec

from buzzbox.config.schema import MqttConfig
from buzzbox.errors import InputError, PartError
from buzzbox.extras import missing_library
from buzzbox.live.events import LiveEvent

KEEPALIVE_S = 10
PATIENCE_S = 5
LONGEST_RETRY_S = 10
CHECK_THE_ADDRESS = "Check that it is running, and `host`, `port` and `tls` under [mqtt]."


class Broker:
    """Holds the connection, which paho makes, and makes again, on a thread of its own.

    Events are not kept for a broker that is away: lights that follow an old buzz would mislead.
    """

    def __init__(self, config: MqttConfig) -> None:
        try:
            from paho.mqtt.client import Client
            from paho.mqtt.enums import CallbackAPIVersion
        except ImportError:
            raise missing_library("paho-mqtt", "[mqtt]") from None
        self._topic, self.address = config.topic.rstrip("/"), f"{config.host}:{config.port_in_use}"
        self._has_tried = Event()
        self._trouble: tuple[str, str] | None = ("does not answer", CHECK_THE_ADDRESS)
        self._client = client = Client(CallbackAPIVersion.VERSION2)
        if config.username:
            client.username_pw_set(config.username, config.password)
        if config.tls:
            client.tls_set()
        client.on_connect, client.on_disconnect = self._on_connect, self._on_disconnect
        client.on_connect_fail = self._on_connect_fail
        client.reconnect_delay_set(1, LONGEST_RETRY_S)
        client.connect_async(config.host, config.port_in_use, KEEPALIVE_S)
        client.loop_start()

    def check(self) -> None:
        """Waits for the first attempt to connect. Raises `PartError` if there is no connection."""
        self._has_tried.wait(PATIENCE_S)
        self._has_tried.set()
        if trouble := self._trouble:
            raise PartError(f"The MQTT broker at {self.address} {trouble[0]}.", trouble[1])

    def send(self, events: Sequence[LiveEvent]) -> None:
        self.check()
        for event in events:
            sent = self._client.publish(f"{self._topic}/{event.kind}", msgspec.json.encode(event))
        # paho's own queue has no limit, so it is given no more until it has sent these.
        with suppress(RuntimeError):  # the connection has been lost
            while self._client.is_connected() and not sent.is_published():
                sent.wait_for_publish(1)
            if sent.is_published():
                return
        raise InputError(f"The MQTT broker at {self.address} has hung up.")

    def close(self) -> None:
        was_connected = self._client.is_connected()
        self._client.disconnect()
        if was_connected:  # or else its thread may be waiting for an address that never answers
            self._client.loop_stop()

    def _on_connect(self, client: Any, data: Any, flags: Any, reason: Any, more: Any) -> None:
        refused = f"refuses the box: {reason}", "Check `username` and `password` under [mqtt]."
        self._trouble = refused if reason.is_failure else None
        self._has_tried.set()

    def _on_disconnect(self, *_: Any) -> None:
        self._trouble = self._trouble or ("has hung up", CHECK_THE_ADDRESS)
        self._has_tried.set()

    def _on_connect_fail(self, *_: Any) -> None:
        error = sys.exception()  # paho calls this while it handles the error, and does not pass it
        fix = CHECK_THE_ADDRESS
        if getattr(error, "errno", None) == errno.EAFNOSUPPORT:
            fix = "Networking is off. Under the service, install with --network."
        self._trouble = f"cannot be reached: {getattr(error, 'strerror', None) or error}", fix
        self._has_tried.set()
