"""Counts the presses that bots' moves take on a seat's three keys, by the shortest way.

`python -m tests.engines.poli.presses` prints the figures in docs/games/poli.md.
"""

from collections import Counter
from dataclasses import replace

from buzzbox.core.menus import CHOOSE, GRACE_US, NEXT, PREVIOUS, Cursors
from buzzbox_engines.bots import GameWithBots
from buzzbox_engines.contract import Level
from buzzbox_engines.events import Act, Action, first_seats
from buzzbox_engines.play import GameState
from buzzbox_engines.poli import GAME

WATCHED = 1  # the first turn is drawn by lot, so one seat stands for all


def think_in_single_steps(memory, sight):
    """Ships and ends a turn as two moves, so that these are the games that were counted before."""
    thought = GAME.think(memory, sight)
    if thought.action and thought.action.name == "ship-and-end":
        return thought._replace(action=Action("ship", thought.action.value))
    return thought


def presses_for(action, menu, cursors, at_us):
    for presses in range(1, 50):
        page = cursors.page(menu)
        goal = next(at for at, item in enumerate(page.items) if action in item.actions)
        ahead = (goal - page.selected) % len(page.items)
        key = CHOOSE if ahead == 0 else NEXT if 2 * ahead <= len(page.items) else PREVIOUS
        if cursors.move(WATCHED, Action(key, menu.name), at_us + GRACE_US) == action:
            return presses
    raise AssertionError(f"no keys lead to {action}")


def tally(preset, games):
    """Returns the turns, and the moves and presses by kind. A raid's gesture is in no menu."""
    turns, moves, presses = 0, Counter(), Counter()
    game = replace(GAME, think=think_in_single_steps)
    for seed in range(games):
        seats, cursors, ended = first_seats(3 + seed % 4), Cursors(), None
        state, facts = GameState.start(game, GAME.preset(preset).options, seats, seed)
        table = GameWithBots.gather(state, seats, Level(seed % 3), seed)
        while not table.state.over:
            turns += sum(f.name == "turn" and f.fields["seat"] == WATCHED for f in facts)
            menu, event = table.state.view(WATCHED).menu, table.next_event_alone()
            cursors.show([menu] if menu else [], table.state.at_us)
            if isinstance(event, Act) and event.seat == WATCHED and event.action.name != "gesture":
                action, turn = event.action, table.state.inner.turns
                moves[action.name] += 1
                both = Action("ship-and-end", action.value)
                if action.name == "ship" and any(item.action == both for item in menu.items):
                    presses["ship"] += presses_for(both, menu, cursors, event.at_us)
                    ended = turn
                elif not (action.name == "end-turn" and ended == turn):
                    presses[action.name] += presses_for(action, menu, cursors, event.at_us)
            table, facts = table.step(event)
    return turns, moves, presses


if __name__ == "__main__":
    for preset in GAME.presets:
        turns, moves, presses = tally(preset.id, 24)
        print(f"{preset.id}: {turns} turns, {moves.total()} moves, {presses.total()} presses")
        print("  ", *(f"{kind} {presses[kind]}/{count}" for kind, count in sorted(moves.items())))
