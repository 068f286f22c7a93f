import io
import json
import shutil
import wave

import pytest

from buzzbox.sound import RATE
from buzzbox.sound.library import BUNDLED
from buzzbox.sound.voice import Voice
from buzzbox.web.audio import signature
from buzzbox.web.server import limits
from tests.console.web.server.fake_box import KEY, fetch


async def take(page, if_free=False):
    await page.send_json({"type": "take_sound", "if_free": if_free})


async def places(*pages):
    return [(await page.receive_json())["place"] for page in pages]


async def test_one_page_has_the_sound_and_the_box_gets_it_back(box):
    one, two = await box.socket("/ws/tv"), await box.socket("/ws/tv")
    await take(one, if_free=True)
    assert await places(one, two) == ["here", "another page"]
    await take(two, if_free=True)
    assert await places(two) == ["another page"]
    await take(two)
    assert await places(one, two) == ["another page", "here"]
    await one.send_json({"type": "mute"})  # it has nothing to give up
    await two.close()
    assert await places(one) == ["no page"]
    await take(one)
    await one.send_json({"type": "mute"})
    assert [(await box.hears())["to_a_page"] for _ in range(5)] == [True, True, False, True, False]


async def test_a_page_without_the_pin_takes_nothing_from_an_unlocked_one(box):
    unlocked = await box.socket("/ws/tv", await box.host())
    await take(unlocked)
    assert await places(unlocked) == ["here"]
    public = await box.socket("/ws/tv")
    await public.send_json({"type": "speaking", "take": 1, "finished": False})
    await take(public)
    assert await places(public, public) == ["an unlocked page"] * 2
    await unlocked.send_json({"type": "speaking", "take": 2, "finished": False})
    assert [await box.hears(), await box.hears()] == [
        {"type": "sound", "to_a_page": True},
        {"type": "tv_speaking", "take": 2, "finished": False},
    ]


async def test_a_sound_is_served_by_its_name_and_nothing_else_is(box):
    served = await fetch(box.stranger, "/sounds/tap")
    assert (served.content_type, served.body) == ("audio/flac", (BUNDLED / "tap.flac").read_bytes())
    kept = {"If-None-Match": served.headers["ETag"]}
    assert (await fetch(box.stranger, "/sounds/tap", headers=kept)).status == 304
    for name in "nothing", "tap.flac", "..%2Frecordings%2Ftap", "%00":
        assert (await fetch(box.stranger, f"/sounds/{name}")).status == 404


async def test_a_page_can_tell_that_a_sound_has_been_replaced(box):
    before = json.loads((await fetch(box.stranger, "/sounds.json")).body)
    kept = {"If-None-Match": (await fetch(box.stranger, "/sounds/dog")).headers["ETag"]}
    (box.data / "sounds").mkdir(parents=True)
    shutil.copy(BUNDLED / "quack.flac", box.data / "sounds/dog.flac")
    await box.waits(1)
    after = json.loads((await fetch(box.stranger, "/sounds.json")).body)
    assert [name for name in before if before[name] != after[name]] == ["dog"]
    assert (await fetch(box.stranger, "/sounds/dog", headers=kept)).status == 200


@pytest.fixture
def spoken(monkeypatch):
    """What the voice is asked to say. It gives a sample for each letter, and knows only English."""
    sentences = []

    def pcm(_, sentence, lang):
        sentences.append(sentence)
        return sentence.encode("utf-16-le")

    monkeypatch.setattr(Voice, "pcm", pcm)
    monkeypatch.setattr(Voice, "speaks", lambda _, lang: lang == "en")
    return sentences


def signed(text, lang="en", key=KEY):
    return {"text": text, "lang": lang, "signature": signature(key, lang, text)}


async def speak(box, sentence):
    return await fetch(box.stranger, "/speech", "POST", json=sentence)


async def test_the_boxs_voice_says_what_the_box_signed_and_nothing_else(box, spoken):
    answer = await speak(box, signed("Zelda"))
    assert answer.headers["Cache-Control"] == "no-store"
    with wave.open(io.BytesIO(answer.body)) as wav:
        assert (wav.getframerate(), wav.readframes(99).decode("utf-16-le")) == (RATE, "Zelda")
    for forged in (
        signed("Zelda") | {"text": "Something rude"},
        signed("Zelda", "fa") | {"lang": "en"},
        signed("Zelda") | {"signature": "é"},
        signed("Yusuf", key="another box's"),
        ["Zelda"],
    ):
        assert (await speak(box, forged)).status == 403
    assert (await speak(box, signed("a" * limits.SENTENCE_BYTES))).status == 413
    assert (await speak(box, signed("سلام", "fa"))).status == 204
    assert spoken == ["Zelda"]


@pytest.fixture
def two_sentences_a_second(monkeypatch):
    monkeypatch.setattr(limits, "NEW_SENTENCES", limits.Rate(2, 2))


async def test_only_new_sentences_count_towards_the_rate(box, spoken, two_sentences_a_second):
    assert [(await speak(box, signed(text))).status for text in "abac"] == [200, 200, 200, 429]
    await box.waits(1)
    assert (await speak(box, signed("c"))).status == 200
    assert spoken == [*"abc"]
