"""What the host's page is told at each moment of an evening, in virtual time."""

from contextlib import ExitStack
from functools import cache

from buzzbox.i18n.languages import ENGLISH
from buzzbox.modes.signing import OpenSigning
from buzzbox.session.commands import ClearTable, Join
from buzzbox_engines.events import Seat
from tests.browser.tours import Tour

NAMES = ("Wolfgang-Amadeus", "داریوش بزرگ", "Sh1thead", "架空の一郎さんです", "🦊🎉 Zoë")
# What sticks out of the window's sides, or is cut off in its own button, label or heading.
SPILT = """() => [document.documentElement, ...document.querySelectorAll(
    "a, button, input, select, label, summary, th, td, h2, h3, p, small, .score",
)].filter((each) => {
  const { left, right, width } = each.getBoundingClientRect();
  const sides = document.documentElement.clientWidth;
  const cut = each.clientWidth && each.scrollWidth > each.clientWidth + 2 && !each.matches("input");
  return width && !each.closest("#preview") && (left < -1 || right > sides + 1 || cut);
}).map((each) => `${each.tagName} ${each.id}: ${each.innerText.slice(0, 60)}`)"""


@cache
def evening(language=ENGLISH):
    """By the name of each moment, what each audience had last been told."""
    with ExitStack() as parts:
        room, moments = Tour(parts, language), {}

        def note(name):
            room.wait(600)
            moments[name] = {audience: posts[-1] for audience, posts in room.posts.items()}

        def pick(part_of_its_id):
            items = room.host()["screen"]["menu"]["items"]
            room.host("pick", id=next(i["id"] for i in items if part_of_its_id in i["id"]))

        def press(place):
            room.host("do", id=room.host()["screen"]["keys"][place]["id"])

        room.host()
        note("nobody")
        phones = room.gather(len(NAMES), NAMES)
        room.send(Join(), Seat(1))
        note("lobby")
        pick("quiz")
        note("a game")
        pick("how")
        note("its rules")
        pick("menu-back")
        pick("options")
        note("its options")

        room.begin("quiz")
        note("asking")
        press(0)
        note("armed")
        phones[0].push()
        phones[1].push(after_ms=40)
        note("answering")
        press(0)
        room.host("pause")
        note("paused")
        room.send(ClearTable())

        room.begin("drill")
        note("a drill")
        room.send(ClearTable())

        room.begin("slowest", rounds=1)
        note("watching")
        room.autoplay(*room.session.people)
        room.wait_until(lambda: room.over)
        note("result")
        signer = next(p for p in phones if p.seat in {s.seat for s in room.session.memory.unsigned})
        room.send(OpenSigning(), signer.seat)
        signer.type("W")
        note("typing")
        signer.type("WTF", done=True)
        note("refused")
        signer.type("WAM", done=True)
        room.send(OpenSigning())  # with the host key, so on the table's screen
        note("signing on keys")
        for moment in moments.values():
            moment["signer"] = moment.get(f"phone:{signer.number}")
        room.send(ClearTable())
        pick("OpenService")
        note("service")
        return moments
