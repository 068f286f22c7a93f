"""The quiz with a pack, played by touch in each style, and marked on the host's page."""

import io
import json
import wave
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from buzzbox.i18n.languages import LANGUAGES
from buzzbox.session.commands import Resume
from buzzbox_engines.pack_quiz.state import Phase
from tests.browser.checks import barriers, flaws, flaws_in, sizes_for
from tests.browser.party import TINY_PHONE
from tests.browser.questions import DEPTH, FLAG, TRYING, USUAL
from tests.browser.tables import Table
from tests.browser.tours import AWKWARD, Tour, tour
from tests.packs import CITY, MOON, PLANET

SMALLEST_WITH_THE_LONGEST = 0.65  # of a thirtieth of the TV's height


def playing(party, *questions, phones=2, in_hand=2, **options):
    """No bot plays, so the phones that have no page answer only when they are told to."""
    table = Table(party, "pack-quiz", phones, in_hand, TINY_PHONE, questions=questions, **options)
    table.room.players.clear()
    return table


def until(table, phase):
    table.wait_until(lambda: table.state.phase is phase)


def button(page, name):
    return page.get_by_role("button", name=name)


def says(page, words):
    expect(page.locator("#stage .headline")).to_contain_text(words)


def all_is_well(*pages):
    assert [each for page in pages for each in flaws(page) + barriers(page)] == []


def others_type(table, *texts):
    for handset, text in zip(table.handsets[len(table.phones) :], texts, strict=True):
        answer = {"id": f"type:{table.state.number}", "text": text, "rude": text == "rude"}
        handset.send(type="answer", phone_ms=handset.now_ms(), **answer)


def test_everyone_chooses_and_the_quicker_scores_more(party):
    table = playing(party, FLAG, PLANET)
    tv, (ana, ben) = table.tv, table.phones
    until(table, Phase.OPEN)
    tv.wait_for_function("() => document.querySelector('.picture img').naturalWidth > 0")
    all_is_well(tv, ana)
    table.wait(2000)
    button(ana, "Sweden").tap()
    button(ana, "Norway").tap()
    assert [message["type"] for message in ana.evaluate("sent")].count("answer") == 1
    table.wait(2000)
    says(ana, "Locked in")
    expect(tv.locator(".chip.answered .who")).to_have_text(["Ana"])
    table.tap(button(ben, "Sweden"))
    until(table, Phase.REVEAL)
    says(tv, "Everyone got it right!Quickest: Ana, in 2.00 s")
    expect(tv.locator(".option.right .badge")).to_have_count(2)
    expect(ben.locator(".earned")).to_have_text("+900In 4.00 s")  # 4 of 20 s cost a tenth
    all_is_well(tv, ben)
    table.wait_until(lambda: table.state.phase is Phase.STANDINGS and table.state.beats)
    expect(tv.locator(".standings li")).to_have_text(["Ana+950950", "2Ben+900900"])
    all_is_well(tv)


def test_typed_answers_are_grouped_and_the_host_overrules_and_hides_them(party):
    table = playing(party, CITY, MOON, phones=11, in_hand=1)
    tv, ana, host = table.tv, table.phones[0], table.open_the_hosts_page()
    until(table, Phase.OPEN)
    ana.keyboard.type("Li")
    table.wait(6000)  # the clock redraws the page
    ana.keyboard.type("ma\n")
    longest = [f"{number} {'far too long an answer ' * 3}"[:60] for number in range(4)]
    others_type(table, "lima", "bogota", "Bogota", "rude", "<b>Quito</b>", "Cali", *longest)
    until(table, Phase.REVEAL)
    expect(tv.locator(".reply .label").first).to_have_text("bogota")
    expect(tv.locator(".reply", has_text="Lima").locator(".badge")).to_have_count(2)
    expect(tv.locator("#stage")).to_contain_text("<b>Quito</b>")
    assert "rude" not in json.dumps(table.data(tv))
    says(ana, "Wrong answer")
    all_is_well(tv, ana)

    table.tap(button(host.locator(".rulings li", has_text="Lima"), "Mark right"))
    says(ana, "Correct!")
    table.tap(button(host.locator(".rulings li", has_text="Quito"), "Hide"))
    expect(tv.locator("#stage")).not_to_contain_text("Quito")
    assert barriers(host) == []
    table.tap(button(host.locator("#extras"), "Undo"))
    says(ana, "Wrong answer")
    table.tap(button(host, "Next"))
    assert table.state.phase is Phase.STANDINGS


def test_the_closest_guess_is_entered_with_a_minus_and_a_point(party):
    table = playing(party, DEPTH, phones=5, in_hand=1, style="closest")
    tv, ana = table.tv, table.phones[0]
    until(table, Phase.OPEN)
    expect(button(ana, "Send")).to_be_disabled()
    for key in ("4", "3", "9", "Delete", "2", "Decimal point", "Decimal point", "5", "Minus"):
        button(ana, key).tap()
    expect(ana.locator(".draft")).to_have_text("−432.5")  # noqa: RUF001
    all_is_well(ana)
    table.tap(button(ana, "Send"))
    others_type(table, "-400", "-500", "-390", "1000000")
    until(table, Phase.REVEAL)
    says(tv, "Closest: AnaOff by 2")
    places = [pin.bounding_box()["x"] for pin in tv.locator(".number-line .badge").all()]
    ana_x, at_400, at_390, at_500, wild = places
    assert at_500 < ana_x < at_400 < at_390 < wild
    expect(ana.locator(".earned b")).to_have_text("+1000")
    all_is_well(tv, ana)


def test_the_slowest_loses_a_last_life_when_all_are_right(party):
    table = playing(party, PLANET, CITY, phones=3, in_hand=2, style="last-one-out", lives=1)
    tv, (ana, ben), chiyo = table.tv, table.phones, table.handsets[2]
    until(table, Phase.OPEN)
    venus = table.state.question.choices.index("Venus")
    chiyo.send(type="answer", id=f"choose:1.{venus}", phone_ms=chiyo.now_ms())
    table.tap(button(ana, "Venus"), then_ms=250)
    table.tap(button(ben, "Venus"))
    until(table, Phase.REVEAL)
    says(tv, "Ben loses a lifeAll were right. Slowest by 0.25 s")
    says(ben, "Right, but the slowest")
    all_is_well(tv, ben)
    until(table, Phase.OPEN)
    says(ben, "You are out of lives")
    expect(tv.locator(".chip.out .who")).to_have_text(["Ben"])


def test_a_buzz_stops_the_words_and_a_tried_choice_is_gone(party):
    table = playing(party, PLANET, CITY, style="buzz", hosted=False)
    tv, (ana, ben) = table.tv, table.phones
    until(table, Phase.READING)
    words = tv.locator(".question h2")
    corner = words.bounding_box()
    table.wait(400)
    expect(words).to_have_text("Which planet")
    assert words.bounding_box() == corner
    table.tap(ana.locator(".buzzer"), then_ms=40)
    table.tap(ben.locator(".buzzer"), then_ms=1000)
    says(tv, "Ana buzzed first40.0 ms ahead of Ben")
    says(ben, "Ana is answering")
    assert "hottest" not in words.inner_text()
    all_is_well(tv, ben)
    table.tap(button(ana, "Mars"))
    table.tap(ben.locator(".buzzer"), then_ms=1000)
    expect(button(ben, "Mars")).to_be_disabled()
    expect(tv.locator(".option.spent .label")).to_have_text(["Mars"])
    table.tap(button(ben, "Venus"))
    says(tv, "Ben got it right!")

    until(table, Phase.OPEN)
    table.tap(ana.locator(".buzzer"), then_ms=1000)
    table.tap(button(ana, "Show the answer"))
    expect(tv.locator(".answer")).to_have_text("Bogotá")
    all_is_well(tv, ana)
    table.tap(button(ana, "I was right"))
    assert list(table.state.points.values()) == [-250 + 1000, 1000]


def test_only_the_host_sees_a_spoken_answer_before_marking_it(party):
    table = playing(party, CITY, style="buzz", in_hand=1)
    ana, host = table.phones[0], table.open_the_hosts_page()
    until(table, Phase.OPEN)
    table.tap(ana.locator(".buzzer"), then_ms=1000)
    expect(host.locator("#desk .given")).to_contain_text("Bogotá")
    expect(ana.locator("#stage")).to_contain_text("Say it aloud")
    told = [posts for to, posts in table.room.posts.items() if to != "host"]
    assert "Bogot" not in json.dumps(told)
    all_is_well(table.tv, ana)
    assert barriers(host) == []
    table.tap(button(host, "Correct"))
    says(ana, "Correct!")


@pytest.mark.parametrize("style", ["everyone", "closest", "last-one-out"])
def test_until_the_reveal_the_pages_are_told_the_same_whatever_the_answer_is(parts, style):
    def told(answer):
        room = Tour(parts)
        ana, _ = room.gather(2)
        room.begin("pack-quiz", questions=(replace(MOON, answers=(answer,)),), style=style)
        room.wait_until(lambda: room.session.match.state.inner.phase is Phase.OPEN)
        ana.send(type="answer", id="type:1", text="1969", phone_ms=ana.now_ms())
        room.wait_until(lambda: room.session.match.state.inner.phase is Phase.CLOSING)
        assert ana.screen["scene"]["data"]["contestant"]["turn"] == "locked_in"
        return {to: posts for to, posts in room.posts.items() if to != "host"}

    assert told("1969") == told("1492")


def test_a_clip_plays_once_the_sound_is_on_until_a_pause_or_a_buzz(party):
    table = playing(party, replace(PLANET, media="tune.wav"), in_hand=1, style="buzz")
    tv, clip = table.tv, table.tv.locator("audio[autoplay][src='/media/tune.wav']")
    tv.route("**/tune.wav", lambda route: route.fulfill(body=silence(), content_type="audio/wav"))
    until(table, Phase.READING)
    expect(tv.locator(".clip")).to_have_text("Turn the sound on to hear this")
    expect(clip).to_have_count(0)
    button(tv, "Turn sound on").click()
    sounding = clip.element_handle()
    tv.wait_for_function("clip => !clip.paused", arg=sounding)
    all_is_well(tv)
    table.room.host("pause")
    table.show()
    tv.wait_for_function("clip => clip.paused && !clip.ended", arg=sounding)
    table.room.send(Resume())
    table.wait_until(lambda: table.room.session.running)
    table.wait(400)
    expect(clip).to_have_count(1)
    table.tap(table.phones[0].locator(".buzzer"), then_ms=1000)
    expect(clip).to_have_count(0)


def silence(seconds=60):
    with wave.open(file := io.BytesIO(), "wb") as clip:
        clip.setparams((1, 1, 8000, 0, "NONE", ""))
        clip.writeframes(b"\x80" * 8000 * seconds)
    return file.getvalue()


def test_pupils_choose_their_names_which_a_locked_tv_is_never_told(party):
    table = playing(party, PLANET, pupils=("Zelda", "Yusuf", "Xenia"))
    tv, (one, two) = table.tv, table.phones
    table.tap(button(one, "Yusuf"))
    expect(two.locator(".names button")).to_have_text(["Zelda", "Xenia"])
    expect(tv.locator(".pupils .who")).to_have_text(["Yusuf"])
    all_is_well(tv, one, two)
    table.tap(button(one, "Not me"))
    table.tap(button(one, "Zelda"))
    table.tap(button(two, "Yusuf"))
    until(table, Phase.OPEN)
    expect(tv.locator(".chip .who")).to_have_text(["Zelda", "Yusuf"])
    assert "Zelda" not in json.dumps(table.room.posts["public"])


@pytest.mark.parametrize(
    ("language", "options"),
    [
        (LANGUAGES["en"], {"seats": 8, "style": "buzz", "teams": "1,1,1,1,2,2"}),
        (LANGUAGES["ja"], {"seats": 8, "style": "last-one-out", "lives": 2}),
        (LANGUAGES["fa"], {"seats": 12, "style": "everyone"}),
    ],
    ids=LANGUAGES,
)
def test_nothing_is_cut_off_overlapping_or_too_small(party, language, options):
    pages = in_the_game(tour("pack-quiz", language, names=AWKWARD, questions=USUAL, **options))
    assert flaws_in(party, pages, sizes_for(language)) == []


def test_the_longest_questions_fit(party):
    pages = in_the_game(tour("pack-quiz", seats=8, questions=TRYING))
    assert flaws_in(party, pages, on_the_tv=SMALLEST_WITH_THE_LONGEST) == []


def in_the_game(pages):
    return {
        path: [each for each in messages if "games/" in str(each["screen"]["scene"])]
        for path, messages in pages.items()
    }
