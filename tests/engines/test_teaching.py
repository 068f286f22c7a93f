"""What every game promises to a newcomer: a few rule cards with pictures, and a guided round."""

import re
from dataclasses import replace
from importlib.resources import files
from itertools import islice, pairwise

import pytest

from buzzbox.i18n.languages import LANGUAGES
from buzzbox.i18n.speech import can_be_read
from buzzbox.packs.practice import practice_paper
from buzzbox.testing.playing import viewers
from buzzbox_engines import registry
from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import MOST_RULE_CARDS, Level
from buzzbox_engines.events import HOST, SECOND, TABLE, Act, Action, first_seats
from buzzbox_engines.options import SetupError
from buzzbox_engines.play import GameState, with_variants
from buzzbox_engines.questions import Paper, Question, Style
from tests import spoken
from tests.engines.cases import first_preset, other_variants
from tests.engines.hidden import WITH_OTHER_SECRETS
from tests.screens import LANGUAGES_DRAWN, assert_fits, screens_of

GAMES = with_variants(registry.GAMES)
MOST_STEPS = 3000
LONGEST_RULE = 160  # letters, for a card on the TV
LONGEST_US = 150 * SECOND  # after which the console cuts it short
# The first seats have one key, three keys and a pad, and any others are phones.
PAPER = Paper("Any", (Question("?", ("!",), ("!", "?")),), keys={1: 1, 2: 3, 3: 5})

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)


def opening(game, options, seats, language, paper=PAPER):
    content = None
    if game.variant_of:
        content = practice_paper(paper, Style(game.read_options(options).style), language)
    return GameState.start(game, options, seats, 1, content, guided=True).state


def guided_cases(variants, marks=()):
    """The console gives a guided round no options that go by seat."""
    for game in GAMES:
        for options, counts in variants(game):
            is_by_seat = any(isinstance(value, tuple) for value in options.values())
            for seats in map(first_seats, {min(count, 8) for count in counts if not is_by_seat}):
                if not game.variant_of:
                    try:
                        GameState.start(game, options, seats, 0)
                    except SetupError:  # not every limit goes with every other
                        continue
                label = ",".join(f"{name}={value}" for name, value in options.items())
                yield pytest.param(
                    game, options, seats, id=f"{game.id}-{len(seats)}-{label}", marks=marks
                )


def played_by_bots(first):
    states = [first]
    for state, _ in islice(self_play(first, Level.EASY, 1), MOST_STEPS):
        states.append(state)
        if state.over or first.game.guide.is_done(state.inner):
            return states
    raise AssertionError("bots did not get to the end")


def guided_round(game, options, seats, language, paper=PAPER):
    return played_by_bots(opening(game, options, seats, language, paper))


@every_game
def test_there_are_at_most_five_rule_cards_and_each_has_its_picture(game):
    script = (files(game.scene.module) / "static/scene.js").read_text("utf-8")
    pictures = re.search(r"export const rulePictures = \{(.*?)\n?\};\n", script, re.DOTALL)[1]
    for options in spoken.variants(game):
        try:
            cards = game.how_to_play(game.read_options(options))
        except SetupError:
            continue
        assert 1 <= len(cards) <= MOST_RULE_CARDS
        for card in cards:
            assert re.search(rf'(^|[\s"]){card.picture}"?\s*(:|,|\(|$)', pictures), card.picture
            assert max(len(each.spell(card.words)) for each in LANGUAGES_DRAWN) <= LONGEST_RULE


@pytest.mark.parametrize(
    ("game", "options", "seats"),
    [*guided_cases(first_preset), *guided_cases(other_variants, pytest.mark.sweep)],
)
def test_bots_get_through_the_guided_round_with_a_tip_on_the_table(game, options, seats):
    # Only a pack's round has questions, which are in one language.
    for language in LANGUAGES_DRAWN if game.variant_of else LANGUAGES_DRAWN[:1]:
        states = guided_round(game, options, seats, language)
        untipped_us = sum(
            after.at_us - state.at_us
            for state, after in pairwise(states)
            if game.guide.tip(state.look(TABLE)) is None
        )
        assert untipped_us <= states[-1].at_us // 10 <= LONGEST_US // 10
        assert_tips_fit_and_keep_secrets(states)


def assert_tips_fit_and_keep_secrets(states):
    """Each tip is checked as it is first given, since drawing every view would take too long."""
    seen, game = set(), states[0].game
    change = WITH_OTHER_SECRETS.get(game.id)
    for state in states:
        for viewer in {*viewers(state.seats), *state.seats[:3]}:
            tip = game.guide.tip(state.look(viewer))
            if tip is None or (key := (viewer in (TABLE, HOST), tip.template)) in seen:
                continue
            seen.add(key)
            for screen in screens_of(state.view(viewer)):
                assert_fits(screen)
            if change:
                other = replace(state, inner=change(state.inner, viewer))
                assert other.view(viewer).tip == tip


@every_game
@pytest.mark.parametrize("code", ["ja", pytest.param("fa", marks=pytest.mark.sweep)])
def test_the_tables_tips_can_be_read_aloud(game, code):
    language, seats = LANGUAGES[code], first_seats(game.seats[:3][-1])
    rounds = (guided_round(game, preset.options, seats, language) for preset in game.presets)
    tips = {game.guide.tip(state.look(TABLE)) for states in rounds for state in states}
    assert {tip.template for tip in tips if tip and not can_be_read(tip, language)} == set()


@pytest.mark.parametrize("hosted", [False, True])
@pytest.mark.parametrize(("style", "tip"), [("everyone", "Type your"), ("buzz", "answer aloud")])
def test_a_pack_that_has_questions_without_choices_is_practised_with_one(style, tip, hosted):
    game = registry.game_named("quiz").with_a_pack
    paper = Paper("Any", (Question("?", ("Paris",)),), hosted=hosted)
    states = guided_round(game, {"style": style}, first_seats(2), LANGUAGES_DRAWN[0], paper)
    if style == "buzz":  # a bot never buzzes for an answer that it would have to say
        racing = next(s for s in states if s.inner.number == 2 and s.inner.takes_buzzes)
        states = played_by_bots(racing.step(Act(racing.at_us, 1, Action("buzz"))).state)
    assert any(tip in str(state.view(1).tip) for state in states)
    assert_tips_fit_and_keep_secrets(states)
