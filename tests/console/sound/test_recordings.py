"""Measures the bundled recordings, with none of the code that made them."""

import cmath
import math
from functools import cache
from itertools import accumulate, combinations, pairwise
from operator import sub
from statistics import correlation

import miniaudio
import pytest

from buzzbox.session.buzzers import BUZZERS
from buzzbox.sound import RATE
from buzzbox.sound.library import BUNDLED
from buzzbox_engines.sounds import CLOCK, CLOCK_MS, EFFECTS, LOBBY_MUSIC, MUSIC, THINKING_MUSIC

SHORT = (*EFFECTS, *BUZZERS)
MS = RATE // 1000
FULL_SCALE = 32768


@cache
def recording(name):
    return miniaudio.flac_read_s16((BUNDLED / f"{name}.flac").read_bytes()).samples


def peak_dbfs(samples):
    return 20 * math.log10(max(max(samples), -min(samples), 1) / FULL_SCALE)


def levels(samples, ms):
    """Returns the root mean square of each slice of so many milliseconds."""
    size = ms * MS
    starts = range(0, len(samples) - size + 1, size)
    return [math.hypot(*samples[at : at + size]) / math.sqrt(size) for at in starts]


def k_weighted(samples):
    """Yields the samples through BS.1770's shelf and high-pass filter, worked out for 32 kHz."""
    x1 = x2 = y1 = y2 = z1 = z2 = 0.0
    for x in samples:
        y = 1.511178 * x - 2.464889 * x1 + 1.041633 * x2 + 1.539045 * y1 - 0.626967 * y2
        z = y - 2 * y1 + y2 + 1.985090 * z1 - 0.985145 * z2
        x1, x2, y1, y2, z1, z2 = x, x1, y, y1, z, z1
        yield z


def lufs(samples):
    """Returns the loudness of the loudest 200 ms."""
    window = 200 * MS
    sums = [0.0] * window + list(accumulate(z * z for z in k_weighted(samples)))
    return -0.691 + 10 * math.log10(max(map(sub, sums[window:], sums)) / window / FULL_SCALE**2)


def test_the_meter_reads_the_standards_test_tone():
    tone = [FULL_SCALE * math.sin(2 * math.pi * 997 * i / RATE) for i in range(300 * MS)]
    assert lufs(tone) == pytest.approx(-3.01, abs=0.1)


def test_every_name_has_a_file_and_every_file_a_name():
    assert {path.name for path in BUNDLED.iterdir()} == {f"{n}.flac" for n in (*SHORT, *MUSIC)}


def test_the_files_are_small_and_in_the_mixers_format():
    assert sum(path.stat().st_size for path in BUNDLED.iterdir()) < 3_000_000
    for path in BUNDLED.iterdir():
        info = miniaudio.flac_get_info(path.read_bytes())
        assert (info.nchannels, info.sample_rate) == (1, RATE), path.name


@pytest.mark.parametrize("name", SHORT)
def test_an_effect_starts_at_once_ends_cleanly_and_has_the_shared_loudness(name):
    samples = recording(name)
    assert peak_dbfs(samples[: 3 * MS]) > -40
    assert peak_dbfs(samples[:1] + samples[-MS:]) < -60
    assert abs(sum(samples) / len(samples)) < FULL_SCALE / 2000
    assert peak_dbfs(samples) <= -3
    assert lufs(samples) == pytest.approx(-20, abs=0.5)


@pytest.mark.parametrize(
    "name",
    [CLOCK, *(pytest.param(n, marks=pytest.mark.sweep) for n in (LOBBY_MUSIC, THINKING_MUSIC))],
)
def test_music_is_ten_decibels_under_the_effects(name):
    assert lufs(recording(name)) == pytest.approx(-30, abs=0.5)


def test_the_start_signal_is_at_its_loudest_at_once():
    assert peak_dbfs(recording("go")[: 3 * MS]) > peak_dbfs(recording("go")) - 3


@pytest.mark.parametrize("name", ["card", "tap", "tick", "cough", "locked"])
def test_the_sound_of_a_move_is_over_before_the_next_move(name):
    assert len(recording(name)) <= 300 * MS


@pytest.mark.parametrize("name", [LOBBY_MUSIC, THINKING_MUSIC])
def test_a_loop_has_no_click_and_no_gap_at_its_seam(name):
    samples = recording(name)
    before, after = samples[-20 * MS :], samples[: 20 * MS]
    assert abs(after[0] - before[-1]) <= 1.5 * max(abs(b - a) for a, b in pairwise(before))
    assert min(levels(before + after, 5)) > FULL_SCALE / 1000


def test_nothing_in_the_thinking_music_could_be_taken_for_a_start_signal():
    samples = recording(THINKING_MUSIC)
    rises = [b / a for a, b in pairwise(levels(samples + samples[: 100 * MS], 100))]
    assert 20 * math.log10(max(rises)) < 2


def test_the_clock_lasts_its_time_and_tightens():
    samples = recording(CLOCK)
    assert len(samples) == CLOCK_MS * MS
    heard = levels(samples, 20)
    ticks = [i for i, level in enumerate(heard) if level > 3 * heard[i - 2] + max(heard) / 10]
    gaps = [b - a for a, b in pairwise(ticks) if b - a > 2]
    assert all(later <= earlier + 1 for earlier, later in pairwise(gaps))
    assert gaps[-1] < gaps[0] / 3


def test_a_buzzer_is_long_enough_to_know_and_too_short_to_hold_up_the_answer():
    for name in BUZZERS:
        assert 400 * MS <= len(recording(name)) <= 900 * MS, name


def sketch(name):
    """Returns how strong a buzzer is, at a dozen pitches, in each 50 ms of its first 400."""
    samples = recording(name)
    strengths = []
    for step in range(12):
        pole = cmath.exp(2 * math.pi * 200 * 4 ** (step / 5) / RATE * (1j - 0.1))
        state = 0j
        band = [abs(state := state * pole + x) * (1 - abs(pole)) for x in samples[: 400 * MS]]
        strengths += levels(band, 50)
    return strengths


@pytest.mark.sweep
def test_no_two_buzzers_are_alike_in_pitch_and_rhythm():
    sketches = {name: sketch(name) for name in BUZZERS}
    for one, other in combinations(BUZZERS, 2):
        assert correlation(sketches[one], sketches[other]) < 0.8, (one, other)
