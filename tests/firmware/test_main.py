"""The main loop: its watchdog, and the ways out of it."""

import pytest

from tests.firmware.cable import Cable
from tests.firmware.chip import Reset
from tests.firmware.simulated import Firmware, VirtualChip


class Interrupted(VirtualChip):
    """Ctrl-C arrives at the hundredth turn."""

    turns = 0

    def feed(self):
        assert self.watchdog_ms == 5000
        self.turns += 1
        if self.turns == 100:
            raise KeyboardInterrupt


class Stalling(Interrupted):
    """The DMA stops, while the keys go on changing."""

    def feed(self):
        super().feed()
        self.channels[0].busy = False
        self.sample(self.turns, pins=self.turns)


class StallingThenInterrupted(Stalling):
    def sleep_ms(self, _):
        raise KeyboardInterrupt


@pytest.mark.parametrize("model", ["RP2040", "RP2350"])
@pytest.mark.parametrize("kind", [Interrupted, StallingThenInterrupted])
def test_ctrl_c_leaves_nothing_running_that_could_disturb_a_copy(kind, model):
    chip = kind(model=model)
    with pytest.raises(KeyboardInterrupt):
        Firmware(chip, Cable()).load("main")
    assert chip.watchdog_ms is None
    assert not chip.sampling
    assert [channel.busy for channel in chip.channels] == [False, False]


def test_a_stalled_sampler_is_reported_and_resets_the_board():
    cable = Cable()
    with pytest.raises(Reset):
        Firmware(Stalling(), cable).load("main")
    assert [str(error) for error in cable.printed] == ["DMA has stopped draining the sampler"]
