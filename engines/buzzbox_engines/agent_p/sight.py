"""Tells a viewer everything but the order of the decks, and a kayak card not yet shown."""

from typing import NamedTuple

from buzzbox_engines.agent_p.agent import Who
from buzzbox_engines.agent_p.state import Moment, News, State, World
from buzzbox_engines.chance import dice_for
from buzzbox_engines.events import Action, Seat


class Sight(NamedTuple):
    """Holds all that one viewer may know. Screens and bots get this, never the state."""

    viewer: Seat
    world: World
    news: News
    choices: tuple[Action, ...]
    waiting_for: tuple[Seat, ...]
    steps: int
    cursor: int
    can_undo: bool
    winners: tuple[Who, ...] | None
    own_card: int | None  # the viewer's kayak card, while the other player has yet to choose
    erred: tuple[Seat, ...]

    @property
    def can_go_on(self) -> bool:
        return not (self.waiting_for or self.world.guided)

    @property
    def you(self) -> Seat | None:
        """Returns the seat to call "you". Two at a real copy may share a screen, so neither is."""
        players = self.world.players
        if len(players) == 1:
            return next(iter(players))
        return self.viewer if self.viewer in players and self.world.options.river else None


def look(state: State, viewer: Seat) -> Sight:
    world, news, _, choices, winners = state.screen
    him = world.agent._replace(deck=tuple(sorted(world.agent.deck)))
    chooser = viewer if world.options.river else next(iter(world.players))
    hidden = len(world.players) > 1 and viewer in choices and world.options.river
    return Sight(
        viewer=viewer,
        world=world._replace(seed=0, agent=him, relic_deck=()),
        news=news,
        choices=choices.get(chooser, ()),
        waiting_for=tuple(choices),
        steps=state.steps,
        cursor=dice_for(state.secret + viewer, world.round << 8).below(60) if hidden else 0,
        can_undo=bool(state.history),
        winners=winners,
        own_card=card_chosen_by(viewer, state) if news.moment is Moment.KAYAK else None,
        erred=state.erred,
    )


def card_chosen_by(viewer: Seat, state: State) -> int | None:
    own = (action for seat, action in state.progress.answers if seat == viewer)
    return next((int(action.value) for action in own if action.name == "paddle"), None)
