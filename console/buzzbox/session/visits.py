"""Stands between a kiosk and its journal. It counts plays and answers, and keeps nobody's own."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from msgspec import structs

from buzzbox.session import events
from buzzbox.session.events import AnswersCounted, PlaysCounted, Record
from buzzbox_engines.events import Fact, Seat

BETWEEN_ANSWERS = " / "


class VisitCounter:
    """Passes records on without the steps, which hold each press and all that was typed."""

    def __init__(self, write: Callable[[Record], None]) -> None:
        self._write = write
        self._play: PlaysCounted | None = None
        self._pack = ""
        self._bots: set[Seat] = set()
        self._stand_ins: tuple[Seat, ...] = ()
        self._marked: dict[int, AnswersCounted] = {}  # by number, as one may be marked again

    def write(self, record: Record) -> None:
        match record:
            case events.Step(facts=facts):
                for fact in facts:
                    self._see(fact)
                return
            case events.Kept("tally"):  # each seat's wins, which only a resumed game needs
                return
            case events.MatchOpened(setup, _, time, clock_was_set):
                day, hour = (time[:10], int(time[11:13])) if clock_was_set else (None, None)
                self._play = PlaysCounted(setup.game.id, day, hour, started=1, finished=0)
                self._bots, self._stand_ins, self._marked = {*setup.bots}, (), {}
                self._write(self._play)
                # With no replay, the questions that it was dealt would only fill the disk.
                record = structs.replace(record, setup=replace(setup, content=None))
            case events.StandInsChanged(seats):
                self._stand_ins = seats
            case events.GameEnded(ending=ending) if self._play:
                if ending == "finished":  # it is put down to the hour in which it began
                    self._write(structs.replace(self._play, started=0, finished=1))
                for counted in self._marked.values():
                    if counted.answers:
                        self._write(counted)
                self._play = None
        self._write(record)

    def _see(self, fact: Fact) -> None:
        fields: Any = fact.fields
        if fact.name == "start":
            self._pack = fields.get("pack", "")
        elif fact.name == "marks" and self._pack:
            bots = {*self._bots, *self._stand_ins}
            marks = () if fields["struck"] else fields["marks"]
            # Silence is no wrong answer: whoever it was may have walked away.
            given = [m["right"] for m in marks if m["said"] is not None and m["seat"] not in bots]
            about = (self._pack, fields["text"], BETWEEN_ANSWERS.join(fields["answers"]))
            self._marked[fields["number"]] = AnswersCounted(*about, len(given), sum(given))
