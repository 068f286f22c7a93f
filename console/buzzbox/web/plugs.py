"""Keeps the pipeline fitted with the phones and pages that are there now."""

from dataclasses import replace

from buzzbox.hardware.inputs.phone import Phone
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.web.web import Web
from buzzbox_engines.events import JOIN, LEAVE, Act
from buzzbox_engines.words import say


class Plugs:
    def __init__(self, web: Web, pipeline: Pipeline) -> None:
        self.phones: list[Phone] = []
        self._web, self._pipeline, self._evening = web, pipeline, pipeline.table.evening
        self._wired = self._evening.lobby.capabilities
        self._away: dict[Phone, bool] = {}
        self._fitted_for: object = None

    def refit(self, now_us: int, *, keys_in_reach: bool) -> None:
        """A phone that was removed keeps its place, empty, until its game is over."""
        web, wired, phones = self._web, self._wired, [*self._web.party.phones.values()]
        playing = self._evening.people if self._evening.match else ()
        seated = set(phones)
        phones += [each for each in self.phones if each not in seated and each.seat in playing]
        hosted = web.watchers.host > 0
        host_key = hosted or (wired.host_key and keys_in_reach)  # with none, a seat hosts a quiz
        away = frozenset(each.seat for each in phones if each not in seated or each.away(now_us))
        invitation = web.invitation
        fitted_for = (phones, away, hosted, host_key, web.lost, invitation)
        if fitted_for != self._fitted_for:
            self._fitted_for, self.phones = fitted_for, phones
            missing = wired.missing + (say("Web pages"),) * web.lost
            capabilities = replace(wired, host_key=host_key, hosted=hosted, missing=missing)
            capabilities = replace(capabilities, away=away, invitation=invitation)
            self._pipeline.refit(web.party.fitted_to(capabilities, phones), phones)

    def see_who_is_away(self, now_us: int) -> None:
        """A phone leaves the lobby when it goes quiet, and joins when it comes or comes back."""
        before, seated = self._away, set(self._web.party.phones.values())
        self._away = {each: each not in seated or each.away(now_us) for each in self.phones}
        for phone, away in self._away.items():
            if away != before.get(phone, True):
                self._pipeline.table.tell(Act(now_us, phone.seat, LEAVE if away else JOIN))
