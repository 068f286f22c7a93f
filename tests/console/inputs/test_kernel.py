from contextlib import closing
from datetime import timedelta

import pytest

pytest.importorskip("gpiod", reason="gpiod exists only on Linux")

from gpiod.line import Bias, Clock

from buzzbox.core.edges import Edge, Switch
from buzzbox.errors import InputError
from buzzbox.hardware.inputs.kernel import KernelKeys
from tests.console.inputs.fake_chip import FakeChip, install

ONE, TWO = Switch(1, "A"), Switch(2, "A")
PINS = {17: ONE, 27: TWO}


@pytest.fixture
def chip(monkeypatch, tmp_path):
    return install(monkeypatch, tmp_path, FakeChip("gpio-brcmstb"), FakeChip("pinctrl-rp1"))


@pytest.fixture
def keys(chip, parts):
    return parts.enter_context(closing(KernelKeys(PINS, None, 0)))


def test_it_finds_the_pis_chip_by_label_and_leaves_the_kernels_debounce_off(chip, keys):
    settings = chip.settings
    assert chip.pins == (17, 27)
    assert (settings.bias, settings.event_clock) == (Bias.PULL_UP, Clock.MONOTONIC)
    assert settings.debounce_period == timedelta()


def test_edges_keep_the_kernels_stamps_however_late_they_are_read(chip, keys):
    chip.edge(27, 1005, low=True)
    chip.edge(17, 1001, low=True)
    chip.edge(17, 1050, low=False, merged=2)
    batch = keys.read(900_000)
    assert batch.edges == [Edge(1005, TWO, True), Edge(1001, ONE, True), Edge(1050, ONE, False)]
    assert not batch.lost_edges


def test_a_full_buffer_that_drops_another_lines_only_press_is_noticed(chip, keys):
    chip.edge(17, 1000, low=True)
    for count in range(1024):
        chip.edge(27, 2000 + count, low=count % 2 == 0)
    batch = keys.read(10_000)
    assert batch.lost_edges
    assert Edge(10_000, ONE, True) in batch.edges
    assert not keys.read(20_000).lost_edges


def test_a_buffer_that_is_exactly_full_has_lost_nothing(chip, keys):
    for count in range(1024):
        chip.edge(27, count, low=count % 2 == 0)
    assert not keys.read(10_000).lost_edges


def test_a_key_that_is_down_at_the_start_is_reported(chip):
    chip.low = {27}
    with closing(KernelKeys(PINS, None, 5)) as keys:
        assert keys.read(10).edges == [Edge(5, TWO, True)]


def test_each_refusal_names_its_cause(chip):
    chip.owners[27] = "spi0"
    for pins, label, message in (
        (PINS, None, "GPIO27 is in use by spi0. Switch SPI off"),
        ({40: ONE}, None, "has no GPIO40"),
        (PINS, "rp1", "no GPIO chip is labelled 'rp1'.*pinctrl-rp1"),
    ):
        with pytest.raises(InputError, match=message):
            KernelKeys(pins, label, 0)
