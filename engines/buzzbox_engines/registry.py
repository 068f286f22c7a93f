"""Lists every game, in the order in which the lobby offers them."""

from collections.abc import Iterable
from dataclasses import replace

from buzzbox_engines import agent_p, drill, fiesen7, kiri_ai, pack_quiz, poli, quiz, slowest
from buzzbox_engines.options import SetupError
from buzzbox_engines.play import AnyGame
from buzzbox_engines.words import near_miss

GAMES: tuple[AnyGame, ...] = (
    slowest.GAME,
    drill.GAME,  # early, so that a teacher with one key starts it within five presses
    fiesen7.GAME,
    replace(quiz.GAME, with_a_pack=pack_quiz.GAME),
    poli.GAME,
    kiri_ai.GAME,
    agent_p.GAME,
)


def game_named(name: str, games: Iterable[AnyGame] = GAMES) -> AnyGame:
    known = {game.id: game for game in games}
    if name.lower() not in known:
        raise SetupError(f"there is no game {name!r}. {near_miss(name, known)}")
    return known[name.lower()]
