"""What the pages ask of Web Audio and of a browser's voice. Nobody has listened to them here."""

from pathlib import Path

import miniaudio
from playwright.sync_api import expect

from buzzbox.session.buzzers import BUZZERS
from buzzbox.sound.library import BUNDLED
from tests.browser.checks import barriers
from tests.browser.party import DOUBLE_TAP_MS, PHONE, SMALL_TV, STILL, Puppet
from tests.browser.tours import Tour

LISTENING = Path(__file__).parent / "listening.js"
GAINS = {"music": 1, "effects": 1, "voice": 1}
LOUDEST = """async (names) => {
  const [{ Mixer }, { Recordings }] = await Promise.all(
    ["mixer", "recordings"].map((name) => import(`/static/${name}.js`)),
  );
  const context = new OfflineAudioContext(1, 2 * 32000, 32000);
  const [mixer, recordings] = [new Mixer(context), new Recordings(context)];
  mixer.setGains({ music: 1, effects: 1, voice: 1 });
  for (const name of names) mixer.play(await recordings.get(name), "effects");
  const samples = (await context.startRendering()).getChannelData(0);
  return samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
}"""


def seconds(name):
    return round(miniaudio.get_file_info(str(BUNDLED / f"{name}.flac")).duration, 2)


def in_the_lobby(party):
    room = Tour(party.parts)
    room.gather(2)
    room.wait(DOUBLE_TAP_MS)
    return room.pages


def listening(party, size, **options):
    page = party.blank(size, **STILL, **options)
    page.add_init_script(path=LISTENING)
    return page


def has_played(page, name):
    page.wait_for_function("s => played.some((p) => Math.abs(p - s) < 0.015)", arg=seconds(name))


def sound(name, alone=False):
    return {"notes": [], "take": 0, "name": name, "alone": alone}


def speech(take, *texts):
    signed = [{"text": text, "lang": "en", "signature": text} for text in texts]
    fields = {"expect": [], "take": take, "after_ms": 0, "timed": True}
    return {"for_a_browser": texts, "for_the_box": signed, **fields}


def test_the_tv_plays_what_is_new_and_a_buzz_stops_all_else(party):
    party.share_a_box()
    lobby = in_the_lobby(party)["/"][-1]
    tv = Puppet(page := listening(party, SMALL_TV), f"/?pin={party.pin}")

    def show(**audio):
        silence = dict.fromkeys(("sound", "speech", "music"))
        tv.show(lobby | {"audio": silence | {"gains": GAINS} | audio})

    def reports():
        return [(each["take"], each["finished"]) for each in tv.sent if "take" in each]

    page.get_by_role("button", name="Turn sound on").click()
    show(sound=sound("dog"), speech=speech(1, "Long ago"), music={"name": "lobby", "loops": True})
    has_played(page, "lobby")
    assert page.evaluate("[played.length, [...sounding][0].loop]") == [1, True]

    page.evaluate("voices.push({ lang: 'en-GB', localService: true, voiceURI: 'Here' })")
    for _ in range(2):
        show(sound=sound("fanfare"), speech=speech(2, "Ann wins", "Well done"))
    has_played(page, "fanfare")
    show(sound=sound("buzzer-gong", alone=True))
    has_played(page, "buzzer-gong")
    assert page.evaluate("[played.length, sounding.size <= 1]") == [3, True]
    assert page.evaluate("uttered.map(({ text }) => text)") == ["", "Ann wins"]
    assert reports() == [(2, False), (2, True)]

    page.evaluate("voices[0].localService = false")
    page.route("**/speech", lambda route: route.fulfill(path=BUNDLED / "cough.flac"))
    show(speech=speech(3, "Three"))
    has_played(page, "cough")
    page.wait_for_function("() => sent.some(({ take, finished }) => take === 3 && finished)")
    assert page.evaluate("uttered.length") == 2
    assert 0.4 < page.evaluate(LOUDEST, ["fanfare", "swords", "shots", "siren"] * 2) < 1
    tv.show(lobby | {"silenced_by": "quiet hours"})
    expect(page.locator("#sound")).to_have_text("No sound: quiet hours")


def test_a_phone_taps_at_a_touch_and_then_plays_and_says_its_own(party):
    party.share_a_box()
    lobby = in_the_lobby(party)["/seat"][-1]
    phone = Puppet(page := listening(party, PHONE, has_touch=True), "/seat")
    page.evaluate("voices.push({ lang: 'en_US', localService: true, voiceURI: 'Here' })")
    phone.show(lobby)
    page.locator("#me").tap()  # as its joining tap would
    page.get_by_role("button", name="Quiz packs").tap()
    has_played(page, "tap")
    own = {"sound": sound("star"), "speech": speech(1, "Two plus two"), "music": None}
    phone.show(lobby | {"audio": own | {"gains": GAINS | {"voice": 0.5}}})
    has_played(page, "star")
    page.evaluate("uttered[1].onend()")
    assert page.evaluate("[uttered[1].text, uttered[1].volume]") == ["Two plus two", 0.5]
    assert [each["finished"] for each in phone.sent if "take" in each] == [False, True]
    own = {"sound": sound("ding"), "speech": speech(2, "Quiet hours"), "music": None}
    phone.show(lobby | {"audio": own | {"gains": dict.fromkeys(GAINS, 0)}})
    assert page.evaluate("[played.length, uttered.length, vibrations.length]") == [2, 2, 3]


def test_the_sound_moves_between_pages_and_a_phone_keeps_its_buzzer(party):
    tv, box = listening(party, SMALL_TV), party.unlocked("/box")
    tv.goto("/")
    tv.locator("#sound.inviting").click()
    box.get_by_role("button", name="Another screen has the sound").click()
    expect(tv.locator("#sound")).to_have_text("The host\u2019s screen has the sound")
    assert tv.evaluate("sounding.size") == 0
    box.close()
    expect(tv.locator("#sound")).to_have_text("Mute")  # it may play by now, and nothing else does

    phone = party.phone("Ann", page=listening(party, PHONE, has_touch=True))
    phone.get_by_role("button", name="Choose your buzzer").click()
    labels = [*map(str, BUZZERS.values())]
    expect(phone.locator(".buzzers button")).to_have_text(labels)
    phone.get_by_role("button", name="Frog").click()
    has_played(phone, "buzzer-frog")
    expect(phone.get_by_role("button", pressed=True)).to_have_text("Frog")
    assert barriers(phone) == []

    phone.evaluate("delete localStorage.token")
    party.phone("Bo", page=phone)
    phone.get_by_role("button", name="Menu").click()
    phone.get_by_role("switch", checked=True).click()
    phone.locator("#sheet [data-buzzers]").click()
    expect(phone.get_by_role("button", pressed=True)).to_have_text("Frog")
    phone.get_by_role("button", name="Harp").click()
    expect(phone.get_by_role("button", pressed=True)).to_have_text("Harp")
    assert phone.evaluate("[played, vibrations, uttered.length]") == [[], [], 1]
