"""`fiesen7`: Die fiesen 7. Count from 1 to 7 and back, and be first out of cards."""

from buzzbox_engines.contract import Contest, Game
from buzzbox_engines.fiesen7 import art, bot, guide, options, rules, scores, screens, sight
from buzzbox_engines.words import say

GAME = Game(
    id="fiesen7",
    title=say("Die fiesen 7"),
    pitch=say("Count to 7 and back"),
    icon=art.GANGSTER,
    seats=range(2, 7),
    options=options.Options,
    presets=options.PRESETS,
    defaults_for=options.defaults_for,
    needs=options.needs,
    how_to_play=guide.how_to_play,
    start=rules.start,
    step=rules.step,
    look=sight.look,
    draw=screens.draw,
    new_bot=bot.Memory,
    think=bot.think,
    pausing=rules.pausing,
    version=2,
    contest=Contest(say("Longest runs"), scores.longest_runs),
    for_visitors={"cards_each": 4, "clock_ms": 6000, "hints": True},
)
