"""A night on the TV, on phones and on the host's page."""

import pytest
from playwright.sync_api import expect

from buzzbox.i18n.languages import LANGUAGES
from buzzbox.modes.night.screens import Phase
from tests import power_cuts
from tests.browser.checks import barriers, flaws_in
from tests.browser.nights import last_of, night_tour
from tests.browser.party import DOUBLE_TAP_MS, PHONE, SMALL_TV
from tests.browser.tables import Table
from tests.browser.tours import AWKWARD, FRIENDS, Tour

STILL = {"reduced_motion": "reduce"}
ANA, BEN, CHIYO, DARIUSH, ELENI = range(5)


class SavingRoom(power_cuts.Party):
    _run, over = Tour._run, Tour.over


class NightTable(Table):
    """Its box has a data folder, and can be built again from that alone under the same pages."""

    def __init__(self, party):
        self._party, self.room = party, SavingRoom(party.parts, party.folder)
        self.tv = party.puppet("/", SMALL_TV, **STILL).page
        self.host = party.puppet("/host", PHONE, has_touch=True, **STILL).page
        self.phones, self.handsets = [], []
        self.audiences = {self.tv: "tv", self.host: "host"}
        self._connect()

    def join(self, name):
        self.handsets.append(handset := self.room.phone(name, delay_ms=(0, 0)))
        self.phones.append(page := self._party.puppet("/seat", PHONE, has_touch=True, **STILL).page)
        self.audiences[page], self._shown[page] = f"phone:{handset.number}", 0
        self.wait(DOUBLE_TAP_MS)

    def restart(self, order):
        """A phone that was saved is known by its seat."""
        seats = [handset.seat for handset in self.handsets]
        self.room.power.close()
        self.room = SavingRoom(self._party.parts, self._party.folder, 60)
        self.room.comes_back(*(seats[at] for at in order))
        self.handsets = [self.room.handsets[seat] for seat in seats]
        self.audiences |= {page: f"phone:{s}" for page, s in zip(self.phones, seats, strict=True)}
        self._connect()

    def _connect(self):
        self.room.host()
        self._shown = {page: len(self.room.posts[to]) - 1 for page, to in self.audiences.items()}
        self._shown_us = self.room.clock.now_us
        self.wait(DOUBLE_TAP_MS)

    def choose(self, page, label):
        self.tap(page.get_by_role("button", name=label, exact=True))

    def until(self, phase):
        self.wait_until(lambda: self.room.night.phase is phase)
        self.wait(2000)

    def play_the_race_next(self):
        race = self.host.locator("#night li", has_text="Last one loses").filter(has_text="Party")
        self.tap(race.get_by_role("button", name="Play it next"))

    def race(self, *losers, by_touch=False):
        """Plays a round for each of these to lose. The first may be played on the pages."""
        room = self.room
        for number, loser in enumerate(losers):
            room.wait_until(lambda: room.session.running and room.screen().view.lamp)
            playing = [at for at, h in enumerate(self.handsets) if h.seat in room.session.people]
            for at in sorted(playing, key=lambda at: at == loser):
                room.wait(150)
                if number or not by_touch:
                    self.handsets[at].push()
                else:
                    self.show()
                    self.tap(self.phones[at].locator(".buzzer"), then_ms=0)
            room.wait(500)
            # The pages are spared every step of the rounds that are not played on them.
            self._shown = {page: len(room.posts[to]) - 1 for page, to in self.audiences.items()}
        self.show()

    def standings(self):
        names, totals = (self.tv.locator(f".bars {part}") for part in (".who", ".total"))
        return [*zip(names.all_inner_texts(), map(int, totals.all_inner_texts()), strict=True)]


def test_five_phones_play_a_night_with_a_latecomer_a_power_cut_and_a_leaver(party):
    """Four players earn 10, 7, 4 and 1 points, and five earn 10, 8, 6, 3 and 1."""
    table = NightTable(party)
    tv, host, phones = table.tv, table.host, table.phones
    table.choose(host, "15 min")
    expect(tv.locator("#stage .code")).to_have_text("KXWZ")
    for name in FRIENDS[:4]:
        table.join(name)
    expect(tv.get_by_role("timer")).to_have_text("30")
    table.choose(host, "change")
    table.play_the_race_next()
    expect(tv.locator(".heat .who")).to_have_text(FRIENDS[:4])

    table.race(ANA, BEN, BEN, CHIYO, CHIYO, by_touch=True)
    table.join("Eleni")
    expect(phones[ELENI].locator("#stage")).to_contain_text("You are in the next game")
    table.race(CHIYO, DARIUSH, DARIUSH, DARIUSH, DARIUSH)
    table.wait_until(lambda: table.over)
    expect(phones[BEN].locator(".my-points")).to_have_text("Points: +7")
    table.until(Phase.STANDINGS)
    assert table.standings() == [("Ana", 10), ("Ben", 7), ("Chiyo", 4), ("Dariush", 1)]

    table.until(Phase.VOTE)
    for voter in ANA, ELENI:
        table.tap(phones[voter].locator(".candidate").nth(1))
    expect(tv.locator(".candidate").nth(1).locator(".voters .badge")).to_have_count(2)
    table.play_the_race_next()
    table.race(ELENI, DARIUSH, DARIUSH, ANA)
    table.restart(order=(DARIUSH, ANA, ELENI, CHIYO, BEN))
    for phone, name in zip(phones, FRIENDS, strict=False):
        expect(phone.locator("#me .who")).to_have_text(name)
    table.race(ANA, ANA, BEN, BEN, BEN, BEN, by_touch=True)
    table.until(Phase.STANDINGS)
    after_two = [
        ("Chiyo", 4 + 10),
        ("Ana", 10 + 3),
        ("Ben", 7 + 1),
        ("Eleni", 8),
        ("Dariush", 1 + 6),
    ]
    assert table.standings() == after_two

    phones[BEN].locator("#open-menu").tap()
    for _ in "Leave", "and confirm it":
        phones[BEN].get_by_role("button", name="Leave").tap()
    table.wait(DOUBLE_TAP_MS)
    table.choose(host, "End the night")
    assert table.room.night.phase is Phase.STANDINGS
    host.get_by_role("button", name="Yes, end it").tap()
    host.wait_for_function("() => sent.length")
    table.wait(5000)
    expect(tv.locator(".podium .step")).to_have_text(
        ["Chiyo1Points: 14", "Ana2Points: 13", "Eleni3Points: 8"]
    )
    expect(tv.locator(".others li")).to_have_text(["4Dariush7"])
    expect(host.locator("#night .who")).to_have_text(["Chiyo", "Ana", "Eleni", "Dariush"])
    expect(phones[CHIYO].locator(".my-place")).to_contain_text("You won the night!Place 1 of 4")
    expect(phones[ANA].locator(".prize").first).to_contain_text("Quickest handAna150.0 ms")


def test_every_scene_of_a_night_is_whole_and_has_no_serious_barrier(party):
    pages = night_tour()
    assert flaws_in(party, pages) == []
    moments = [(f"night-{name}", {}) for name in ("list", "call", "standings", "vote", "finale")]
    for path, size, wanted in (
        ("/", SMALL_TV, [*moments, ("night-finale", {"moment": "award"})]),
        ("/seat", PHONE, [*moments, ("night-list", {"editing": True, "may_steer": True})]),
        ("/host", PHONE, moments[:1]),
    ):
        puppet = party.puppet(path, size, **STILL)
        for name, values in wanted:
            puppet.show(last_of(pages[path], name, **values))
            assert barriers(puppet.page) == [], (path, name)


@pytest.mark.parametrize(
    ("language", "table"),
    [(LANGUAGES["fa"], {"phones": 9, "on_keys": 1}), (LANGUAGES["ja"], {"phones": 3, "teams": 2})],
    ids=["ten in Persian", "teams in Japanese"],
)
def test_heats_teams_and_awkward_names_are_whole_too(party, language, table):
    assert flaws_in(party, night_tour(language, names=AWKWARD, played=False, **table)) == []


def test_a_teams_podium_names_its_members(party):
    tv = party.puppet("/", SMALL_TV, **STILL)
    tv.show(last_of(night_tour(phones=5, teams=2, played=False)["/"], "night-finale"))
    assert sorted(tv.page.locator(".team-sheet .who").all_inner_texts()) == sorted(FRIENDS[:5])
