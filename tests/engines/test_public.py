import ast
import sys
from pathlib import Path

import pytest

import buzzbox_engines as engines
from buzzbox_engines import Act, SetupError, Shown, Tick


def test_a_program_can_play_a_round_with_the_public_names_alone():
    state, facts = engines.start("slowest", seats=2, seed=1, options={"lives": 1})
    assert [fact.name for fact in facts] == ["start"]
    cue_us = engines.deadline_us(state)
    state, _ = engines.step(state, Tick(cue_us))
    state, _ = engines.step(state, Shown(cue_us, engines.pending_cue(state)))
    for seat, after_us in ((2, 200_000), (1, 250_000)):
        state, _ = engines.step(
            state, Act(cue_us + after_us, seat, engines.actions(state, seat)[0])
        )
    state, facts = engines.step(state, Tick(cue_us + 60_000_000))
    assert (facts[-1].name, facts[-1].fields["winners"]) == ("end", (2,))
    assert engines.deadline_us(state) is None


def test_events_out_of_order_are_refused():
    state, _ = engines.step(engines.start("quiz", seats=2, seed=1).state, Tick(10))
    with pytest.raises(ValueError, match="in order"):
        engines.step(state, Tick(9))


@pytest.mark.parametrize(
    ("game", "seats", "options", "message"),
    [
        ("slowst", 2, {}, "Did you mean 'slowest'"),
        ("chess", 2, {}, "Choose from: slowest, drill, fiesen7"),
        ("fiesen7", 7, {}, "2 to 6 seats, not 7"),
        ("slowest", 10**12, {}, "1 to 8 seats"),
        ("slowest", 2, {"live": 2}, "Did you mean 'lives'"),
        ("slowest", 2, {"lives": 0}, "takes 1 to 9"),
        ("slowest", 2, {"lives": True}, "takes 1 to 9"),
        ("slowest", 2, {"decoys": "maybe"}, "true or false"),
        ("slowest", 2, {"handicap_ms": "0,0,50"}, "past seat 2"),
        ("fiesen7", 2, {"mode": "tap"}, "Did you mean 'taps'"),
        ("fiesen7", 6, {"cards_each": 19}, "18 at most"),
        ("fiesen7", 6, {"cards_each": 15, "kids": True}, "14 at most"),
        ("fiesen7", 2, {"mode": "taps", "hold_ms": 600}, "longer than hold_ms"),
        ("quiz", 3, {"host": 4}, "nobody sits there"),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cause(game, seats, options, message):
    with pytest.raises(SetupError, match=message):
        engines.start(game, seats=seats, seed=1, options=options)


def test_the_engines_import_only_the_standard_library():
    imported = set()
    for path in Path(engines.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported.add((getattr(node, "module", None) or node.names[0].name).split(".")[0])
    assert imported - sys.stdlib_module_names == {"buzzbox_engines"}
