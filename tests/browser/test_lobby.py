"""The lobby, the countdown, a pause and the podium."""

import pytest
from playwright.sync_api import expect

from buzzbox.i18n.languages import LANGUAGES
from buzzbox_engines.play import with_variants
from buzzbox_engines.registry import GAMES
from tests.boxes import kiosk_of, three_key_box
from tests.browser.checks import barriers, flaws, flaws_in, sizes_for
from tests.browser.nights import scene_of
from tests.browser.party import HUGE_TV, PHONE, PROJECTOR, SMALL_TV, TABLET
from tests.browser.tables import Table
from tests.browser.tours import AWKWARD, tour, unlike, visit
from tests.halls import Hall
from tests.rooms import Room


def choose(table, phone, *labels):
    for label in labels:
        table.tap(phone.get_by_role("button", name=label).first)


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_every_list_is_whole_with_phones_and_keys(party, language):
    pages = visit(language, 5, AWKWARD, on_keys=1)
    found = flaws_in(party, pages, sizes_for(language))
    # Whoever has keys sees what their panel would show, with the seats' numbers.
    assert [flaw for flaw in found if "should not say: #" not in flaw] == []


def test_forty_players_fit(party):
    assert flaws_in(party, visit(phones=39, names=AWKWARD), on_the_tv=0.5) == []


def test_two_hundred_are_summed_up_from_the_lobby_to_the_podium(party, parts):
    hall = Hall(parts)
    phones = hall.crowd(200, "Wolfgang")
    hall.open_a_question()
    for phone in phones[:3]:
        hall.answer(phone, "Venus")
        hall.wait(300)
    for phone in phones[3:]:
        hall.answer(phone, "Mars")
    hall.wait_until(lambda: hall.over)
    last = {page["screen"]["scene"]["name"]: page for page in hall.posts["tv"]}
    tv = party.puppet("/", SMALL_TV, reduced_motion="reduce")
    for scene, words in ("lobby", "200 players"), ("title", "200 players"), ("results", "188 more"):
        tv.show(last[scene])
        expect(tv.page.locator("#stage")).to_contain_text(words)
        assert (flaws(tv.page), tv.page.locator("#stage *").count() < 500) == ([], True)
    phone = party.puppet("/seat", PHONE, reduced_motion="reduce")
    phone.show(hall.posts["phone:200"][-1])
    expect(phone.page.locator(".my-place")).to_contain_text("Wolfgang wins!Place 4 of 200")
    host = party.puppet("/host", PHONE)
    host.show(hall.host())
    expect(host.page.locator(".seated")).to_have_count(44)
    host.page.get_by_label("Find a player").fill("gang 177")
    expect(host.page.locator(".seated input")).to_have_value("Wolfgang 177")


@pytest.mark.xdist_group("tours")
def test_the_picture_holds_on_a_projector_a_4k_tv_and_a_tablet(party):
    sizes = {"/": (PROJECTOR, HUGE_TV), "/seat": (TABLET, TABLET[::-1])}
    assert flaws_in(party, visit(), sizes) == []
    assert flaws_in(party, tour("slowest"), sizes) == []


@pytest.mark.xdist_group("tours")
def test_axe_finds_nothing_serious(party):
    for path, size in ("/", SMALL_TV), ("/seat", PHONE):
        puppet, found = party.puppet(path, size, reduced_motion="reduce"), set()
        messages = [message for _, message in unlike(visit()[path])]
        one_of_each = {scene_of(each)["name"]: each for each in messages}
        for message in *one_of_each.values(), *messages[::6]:
            puppet.show(message)
            found.update(barriers(puppet.page))
        assert found == set()


def test_a_kiosks_slides_are_whole(party, parts):
    config = three_key_box(2)
    room = Room(parts, config, session=kiosk_of(config.capabilities, ["slowest"]))
    room.wait(55_000)
    room.phone("Ana")
    room.wait(20_000)
    pages = {"/": room.posts["tv"], "/seat": room.posts["phone:1"]}
    assert flaws_in(party, pages) == []


def test_the_tv_follows_whoever_is_choosing_and_names_the_bots(party):
    table = Table(party, None, phones=2, in_hand=2)
    tv, (ana, ben) = table.tv, table.phones
    expect(tv.locator(".game-card h3")).to_have_text(
        [str(game.title) for game in with_variants(GAMES)]
    )
    expect(tv.locator(".roll .who")).to_have_text(["Ana", "Ben"])
    choose(table, ben, "Kiri-ai")
    expect(tv.locator(".opened-title")).to_have_text("Kiri-aiBen is choosing")
    expect(ana.locator("button.game-card")).to_have_count(len(with_variants(GAMES)))
    table.wait(8000)  # Ben has the TV until then
    choose(table, ana, "Last one loses", "Bots", "Add a bot")
    expect(tv.locator(".opened-title")).to_have_text("Last one losesAna is choosing")
    choose(table, ana, "Back", "Start: 3 playing")
    expect(tv.locator(".roll .who")).to_have_text(["Bolt", "Ana", "Ben"])
    expect(ben.locator(".countdown")).to_have_text("3")


@pytest.mark.xdist_group("tours")
def test_the_tv_shows_keys_letters_only_while_someone_plays_on_keys(party):
    tv = party.puppet("/", SMALL_TV)
    for on_keys, pages in (0, tour("fiesen7")), (2, tour("fiesen7", seats=3, on_keys=2)):
        tv.show(next(m for m in pages["/"] if m["screen"]["large_labels"]))
        assert tv.page.locator("#legend kbd").all_inner_texts() == ["A", "B", "C"][: 3 * on_keys]
        assert tv.page.locator(".seat-number").count() >= on_keys
        assert ("seat-number" in tv.page.inner_html("main")) == bool(on_keys)


def look_of(badge):
    return badge.evaluate(
        "b => [b.style.getPropertyValue('--player'), b.querySelector('.shape').outerHTML]"
    )


def test_a_player_looks_the_same_on_the_tv_and_on_their_phone_and_like_nobody_else(party):
    table = Table(party, None, phones=8, in_hand=2)
    on_the_tv = [look_of(badge) for badge in table.tv.locator(".roll .badge").all()]
    assert [look_of(phone.locator("#me .badge")) for phone in table.phones] == on_the_tv[:2]
    assert [len(set(each)) for each in zip(*on_the_tv, strict=True)] == [8, 8]


def test_a_start_waits_for_a_phone_that_has_the_rules_open(party):
    table = Table(party, None, phones=2, in_hand=2)
    ana, ben = table.phones
    choose(table, ben, "Last one loses", "How to play")
    choose(table, ana, "Last one loses", "Start")
    expect(ana.locator("#notice")).to_contain_text("Waiting for Ben")
    choose(table, ben, "Got it")
    expect(ana.locator(".countdown")).to_be_visible()


def test_a_rematch_is_one_tap_from_the_podium(party):
    table = Table(party, "slowest", phones=2, lives=1)
    table.wait_until(lambda: table.over)
    table.room.hear(type="watchers", host=0, box=0)
    table.wait(1000)
    expect(table.tv.locator(".headline")).to_have_text("Ben wins!")
    expect(table.phones[0].locator(".my-place")).to_contain_text("Place 2 of 2")
    table.wait(5000)  # for the others to see it
    choose(table, table.phones[0], "Rematch")
    expect(table.tv.locator(".countdown")).to_be_visible()
