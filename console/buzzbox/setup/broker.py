"""Checks the MQTT broker, for `buzzbox doctor`."""

from contextlib import closing

from buzzbox.config.schema import MqttConfig
from buzzbox.errors import PartError
from buzzbox.live.mqtt import Broker
from buzzbox.setup.stdio import Finding


def check_broker(config: MqttConfig) -> Finding:
    """Connects as the box would, and publishes nothing, which might set off someone's lights."""
    try:
        with closing(Broker(config)) as broker:
            broker.check()
    except PartError as error:
        return Finding("mqtt", "fault", error.problem, error.fix)
    return Finding("mqtt", "ok", f"The MQTT broker at {broker.address} accepts the box.")
