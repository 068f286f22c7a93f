"""Teams on the pages: made by the host and by a phone, and shown from the lobby to the podium."""

from playwright.sync_api import expect

from buzzbox.session.commands import Move
from buzzbox_engines.events import HOST, Action
from tests.browser.checks import barriers, flaws
from tests.browser.party import TINY_PHONE
from tests.browser.tables import Table


def test_teams_are_made_in_the_lobby_and_win_by_name(party):
    table = Table(party, None, phones=6, size=TINY_PHONE)
    table.room.host()
    host, phone, room = table.open_the_hosts_page(TINY_PHONE), table.phones[0], table.room
    for label in "Language", "English":
        table.tap(host.get_by_role("button", name=label))
    expect(table.tv.locator(".game-cards")).to_be_visible()  # and not the list that it was in
    table.tap(host.get_by_role("button", name="Teams", exact=True))
    table.tap(host.get_by_role("button", name="3 teams"))
    host.get_by_label("Rename Team Bee").fill("<b>Hive</b>")
    host.keyboard.press("Enter")
    host.get_by_label("The team of Ben").select_option("3")
    table.wait(400)
    table.tap(phone.get_by_role("button", name="Teams"))
    table.tap(phone.get_by_role("button", name="Hive"))
    hive = table.tv.locator(".team-box", has_text="<b>Hive</b>")
    expect(hive).to_contain_text("Ana")
    expect(hive).to_contain_text("Ben")
    expect(phone.get_by_role("button", name="Hive")).to_have_attribute("aria-pressed", "true")
    assert flaws(table.tv) + flaws(phone) + barriers(phone) + barriers(host) == []

    room.start("quiz")
    room.send(Move(Action("add", table.seats[0])), HOST)
    table.wait(400)
    expect(table.tv.locator(".desk", has_text="Hive")).to_be_visible()
    room.send(Move(Action("end")), HOST)
    table.wait(10_000)
    expect(table.tv.locator(".headline")).to_have_text("<b>Hive</b> wins!")
    assert flaws(table.tv) == []
