"""Prints what share of each game's screens a panel of 32 rows shows at once, in each language."""

from dataclasses import replace

from buzzbox.core.display import Screen
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.render.short import short_frames
from buzzbox.testing.playing import states_of
from buzzbox.testing.screens import screens_of
from buzzbox_engines.events import TABLE
from buzzbox_engines.registry import GAMES
from tests.engines.cases import cases, preset_variants

SAMPLE = 150


def screens_by_game() -> dict[str, list[Screen]]:
    """Returns an even sample of the different screens that the contract suite's presets reach."""
    found: dict[str, dict[Screen, None]] = {game.id: {} for game in GAMES}
    for case in cases(preset_variants):
        game, options, seats = case.values
        states = states_of(game, options, seats)[::3]
        for view in (state.view(viewer) for state in states for viewer in (TABLE, seats[0])):
            found[game.id] |= dict.fromkeys([*screens_of(view)][-1:])
    return {game: [*each][:: len(each) // SAMPLE + 1] for game, each in found.items()}


if __name__ == "__main__":
    print("| Game |", " | ".join(LANGUAGES), "| Most pages |")
    for game, screens in screens_by_game().items():
        counts = [
            [len(short_frames(replace(each, language=language), strict=True)) for each in screens]
            for language in LANGUAGES.values()
        ]
        shares = (f"{pages.count(1) / len(pages):.0%}" for pages in counts)
        print(f"| `{game}` |", " | ".join(shares), f"| {max(map(max, counts))} |")
