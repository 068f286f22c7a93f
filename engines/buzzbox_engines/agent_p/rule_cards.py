"""Holds the rule cards of Agent P, which follow its options."""

from buzzbox_engines.agent_p import art
from buzzbox_engines.agent_p.options import Options
from buzzbox_engines.agent_p.things import KEYSTONES
from buzzbox_engines.common import signs
from buzzbox_engines.contract import RuleCard
from buzzbox_engines.widgets import Icon, Picture, Text, heading, note
from buzzbox_engines.words import Message, say


def rule_card(picture: str, words: Message, in_brief: Message, *icons: Icon) -> RuleCard:
    return RuleCard(picture, words, (signs(*icons), Text(in_brief)))


def how_to_play(options: Options) -> tuple[RuleCard, ...]:
    chase = say("P chases the map's holder, 1\u00a0stamina an area")
    gun = rule_card(
        "gun",
        say(
            "P's gadgets are guns. "
            "A hit takes the map and lowers your stamina limit. Three put you out."
        ),
        say("A hit gives P the map. Three hits put you out"),
        art.GUN,
    )
    if not options.river:
        meet = say("Meet him, and roll. He keeps his higher die, and wins ties")
        return (
            RuleCard(
                "map",
                say(
                    "Play your own Relic Raiders. "
                    "The box is P, unofficially, by its mini expansion's rules."
                ),
                (Picture(art.AGENT), Text(say("Play your own Relic Raiders. The box is P"))),
            ),
            rule_card(
                "undo",
                say(
                    "Answer, and move what it says. "
                    "Undo goes back a step. More has relics, and ends the game."
                ),
                say("Answer, and move what it says. Undo takes a step back"),
                *(art.YES, art.UNDO),
            ),
            rule_card("agent", chase, chase, art.HAT, art.BOLT, art.MAP),
            rule_card("dice", meet, meet, art.d6(2), art.d4(3)),
            gun,
        )
    ours = say("Our own game, not the published Relic Raiders")
    return (
        rule_card(
            "kayak",
            say(
                "Paddle to an area. "
                "Alone, you take everything. Meet someone, and the higher roll picks first."
            ),
            say("Pick an area. Alone there, you take everything"),
            art.area_icon(1, KEYSTONES[:2]),
        ),
        rule_card(
            "relic",
            say(
                "End a round with the map to win a relic: 3\u00a0points. "
                "Each keystone that fits it is 2 more."
            ),
            say("The map wins a relic: 3\u00a0points. A stone that fits: 2"),
            *(art.MAP, art.RELIC, art.THINGS[KEYSTONES[0]]),
        ),
        rule_card(
            "agent",
            say(
                "P chases the map, at 1\u00a0stamina an area. "
                "While you keep it, you cannot pick an area twice."
            ),
            chase,
            *(art.HAT, art.BOLT, art.MAP),
        ),
        gun,
        RuleCard(
            "star",
            say(
                "Beat P's score in 8\u00a0rounds. "
                "The river is our own game, not the published Relic Raiders."
            ),
            (heading(say("Beat P's score in 8\u00a0rounds")), note(ours)),
        ),
    )
