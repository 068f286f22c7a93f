"""The Poli Have Come, played by touch."""

import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from buzzbox_engines.events import Action
from buzzbox_engines.poli.cards import in_order
from tests.browser.checks import barriers, flaws, flaws_in
from tests.browser.party import PHONE, SMALL_TV, TINY_PHONE, TINY_SIDEWAYS
from tests.browser.tables import Table
from tests.browser.tours import first, tour
from tests.engines.poli.dealing import (
    BOSS,
    CHILI,
    CITRUS,
    DOG,
    GINGER,
    NORI,
    POLI,
    POPPY,
    RAINBOW,
    SANDBOX,
    SESAME,
    SEVEN,
)

NORI_PLACE = SANDBOX.index(NORI)


class Deal(Table):
    """Ana, Ben and Chiyo hold these hands, and it is Ana's turn. No bot plays."""

    def __init__(self, party, *hands, deck=(POPPY,) * 20, shipped=((), (), ()), **options):
        options = {"in_hand": 2, "simple": False, **options}
        super().__init__(party, "poli", phones=len(hands), **options)
        room, match = self.room, self.room.session.match
        room.players.clear()
        inner = replace(
            self.state,
            hands=dict(zip(self.seats, map(in_order, hands), strict=True)),
            shipments=dict(zip(self.seats, shipped, strict=True)),
            sandbox=SANDBOX,
            deck=deck,
            turn=self.seats[0],
        )
        play = replace(match.play, state=replace(match.state, inner=inner))
        room.session.match = replace(match, play=play)
        room.virtual.pipeline.refit(
            room.session.capabilities, [*room.web.phones.by_number.values()]
        )
        self.wait(1000)

    def hand(self, phone):
        return self.state.hands[self.seats[self.phones.index(phone)]]

    def plays(self, phone, card, *labels):
        self.tap(phone.locator(f".rack button[data-key={card}]"))
        self.presses(phone, *labels)

    def presses(self, phone, *labels):
        for label in labels:
            self.tap(phone.locator("#stage").get_by_role("button", name=label))

    def touches(self, phone, pictures):
        """Puts a finger on each of these pictures, all at once."""
        boxes = [picture.bounding_box() for picture in pictures]
        fingers = [
            {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "id": at}
            for at, box in enumerate(boxes)
        ]
        screen = phone.context.new_cdp_session(phone)
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.wait(200)

    def chiyo_answers(self, keys):
        for down in True, False:
            for key in keys:
                chiyo = self.handsets[2]
                chiyo.send(type="key", key=key, down=down, phone_ms=chiyo.now_ms())
        self.wait(200)

    def ben_is_caught(self):
        ana, ben = self.phones
        self.plays(ana, POLI, "Raid!")
        self.chiyo_answers("AC")
        self.touches(ben, on_the_pads(ben, POLI))
        self.wait_until(lambda: self.state.raid.victim)


def on_the_pads(phone, card):
    return phone.locator(f".key [data-kind={card}]").all()


def in_the_sandbox(phone, place):
    return phone.locator(".sandbox button").nth(place)


def says(page, words):
    expect(page.locator("#stage .headline")).to_contain_text(words)


def test_a_game_from_the_first_swap_to_the_podium(party):
    table = Deal(
        party,
        [SESAME, SESAME, SESAME, RAINBOW, POLI],
        [NORI, NORI, CHILI, GINGER],
        [CITRUS] * 3,
        deck=(NORI, DOG),
    )
    (ana, ben), tv = table.phones, table.tv
    table.plays(ben, CHILI)
    table.tap(in_the_sandbox(ben, NORI_PLACE))
    says(tv, "Ben swaps chili for nori")

    table.ben_is_caught()
    says(tv, "Slowest: Ben, by 200 ms")
    expect(tv.locator(".reaction.caught")).to_contain_text("+200")
    says(ben, "You were slowest")
    table.wait(2600)
    table.presses(ana, "Name a card", "ginger")
    says(tv, "Ana robbed Ben's handCards taken: 1")
    says(ben, "ginger")
    sent = json.dumps([table.room.posts["tv"], table.room.posts["phone:3"][-1]])
    assert "ginger" not in re.sub(r'"kinds": \[.*?\]|ginger to peek', "", sent)  # the rules

    table.plays(ana, SESAME, "Rainbows to ship: 1", "Ship 3")  # which ends her turn
    table.wait_until(lambda: table.data(tv)["finale"])
    says(tv, "The deck is empty!")
    expect(tv.locator(".boat .points")).to_have_text(["3", "0", "0"])
    for words, points in (
        ("Ana has nothing to ship", "300"),
        ("Chiyo's last shipmentPoints: 0 + 3 = 3", "303"),
        ("Ben's last shipmentPoints: 0 + 6 = 6", "363"),
        ("Most points: Ben", "363"),
    ):
        tv.evaluate("nextStep()")
        says(tv, words)
        expect(tv.locator(".boat .points")).to_have_text(list(points))
    table.wait(15_000)
    expect(tv.locator(".place-1")).to_contain_text("Points: 6")
    expect(ben.locator("#stage")).to_contain_text("You win!")


def test_a_card_that_another_phone_got_first_is_refused_and_nothing_moves(party):
    table = Deal(party, [], [CHILI, GINGER], [POPPY, GINGER], in_hand=3)
    _, ben, chiyo = table.phones
    ginger = ben.locator(".rack button[data-key=ginger]")
    place = ginger.bounding_box()
    table.plays(ben, CHILI)
    table.plays(chiyo, POPPY)
    in_the_sandbox(ben, NORI_PLACE).tap()
    table._hear()
    table.room.wait(100)  # Chiyo's page has not been told yet
    table.tap(in_the_sandbox(chiyo, NORI_PLACE))
    says(chiyo, "Ben got the nori firstYou keep your card")
    says(ben, "Ben swaps chili for nori")
    assert (table.hand(ben), table.hand(chiyo)) == ((NORI, GINGER), (POPPY, GINGER))
    assert ginger.bounding_box() == place

    # This time her page has been told, but her thumb was on its way.
    table.plays(chiyo, POPPY)
    table.plays(ben, GINGER)
    table.tap(in_the_sandbox(ben, SANDBOX.index(RAINBOW)))
    table.tap(in_the_sandbox(chiyo, SANDBOX.index(RAINBOW)))
    says(chiyo, "Ben got the rainbow first")
    assert table.hand(chiyo) == (POPPY, GINGER)
    table.tap(in_the_sandbox(chiyo, SANDBOX.index(RAINBOW)))
    assert table.hand(chiyo) == (GINGER, GINGER)


def test_only_two_fingers_answer_a_raid_and_a_silent_one_never_reaches_the_tv(party):
    table = Deal(party, [POLI, DOG, BOSS], [], [], quiet=True)
    ana, ben = table.phones
    for card, keys in (POLI, "AC"), (DOG, "AB"), (BOSS, "BC"):
        table.plays(ana, card)
        told, before = len(table.room.posts["tv"]), ben.locator(".news, .rack").all_inner_texts()
        table.presses(ana, "Sneak it in")
        expect(ben.locator(".corner").get_by_role("img", name=card)).to_be_visible()
        assert ben.locator(".news, .rack").all_inner_texts() == before

        for picture in on_the_pads(ben, card):
            table.touches(ben, [picture])
        table.handsets[1].send(type="do", id=Action("gesture", card).id)
        table.wait(200)
        assert table.data(ben)["raid"]["awaited"]
        table.touches(ben, on_the_pads(ben, card))
        assert not table.data(ben)["raid"]["awaited"]
        assert table.room.posts["tv"][told:] == []

        table.chiyo_answers(keys)
        says(table.tv, "Slowest: Chiyo")
        table.wait(2600)
        table.presses(ana, "Two cards at random")
    table.touches(ben, on_the_pads(ben, DOG))
    expect(ben.locator(".advice")).to_contain_text("Locked")


@pytest.mark.parametrize(("path", "size"), [("/", SMALL_TV), ("/seat", PHONE)])
@pytest.mark.xdist_group("tours")
def test_the_cue_is_there_at_once_and_whole(party, path, size):
    def is_the_cue(data):
        raid = data["raid"]
        return raid and raid["loud"] and not raid["victim"] and (path == "/" or raid["awaited"])

    cue, messages = first("poli", path, is_the_cue), tour("poli")[path]
    puppet = party.puppet(path, size)
    puppet.show(messages[messages.index(cue) - 1])
    puppet.show(cue)
    assert puppet.page.evaluate("document.getAnimations().length") == 0
    assert puppet.page.locator(".domino.lit").count() == 2


@pytest.mark.parametrize("size", [TINY_PHONE, TINY_SIDEWAYS])
def test_what_only_a_tap_opens_is_whole_on_the_smallest_phones(party, size):
    hand = [*SEVEN, GINGER, GINGER, GINGER, RAINBOW, POLI, DOG, BOSS]
    shipped = ((), (SEVEN, (CITRUS, CITRUS, RAINBOW)), ())
    table = Deal(party, hand, [SESAME, BOSS], [], shipped=shipped, size=size)
    ana, found = table.phones[0], []

    def look():
        found.extend([*flaws(ana), *flaws(table.tv)])
        if size == TINY_PHONE:
            found.extend(barriers(ana))

    table.plays(ana, GINGER)
    look()
    table.presses(ana, "Taste")
    look()
    table.presses(ana, "Ben")
    expect(ana.locator(".report").get_by_role("img")).to_have_count(2)
    look()
    table.presses(ana, "Got it", "Ship all seven")
    expect(ana.locator("#status")).to_have_text("Points: 30")
    table.ben_is_caught()
    table.wait(2600)
    table.presses(ana, "From a shipment")
    look()
    table.presses(ana, "rainbow")
    says(table.tv, "Ana took rainbow from Ben's boatPoints lost: 3")
    look()
    assert found == []


def test_the_other_rules_are_whole_too(party):
    assert flaws_in(party, tour("poli", seats=3, on_keys=2, quiet=True, simple=False)) == []
