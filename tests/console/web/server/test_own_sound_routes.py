from buzzbox.sound.library import NAMES, Library
from tests.console.web.server.fake_box import fetch
from tests.recordings import tone, wav

BARK = wav(tone(300, 0.2, 9000))


async def ask(browser, path="", method="POST", **options):
    reply = await fetch(browser, f"/own-sounds{path}", method, **options)
    return reply.status, await reply.json()


def files_in(answer):
    return [(s["name"], s["file"]) for group in answer["groups"] for s in group["sounds"]]


async def test_every_sound_is_listed_once_and_only_to_the_host(box):
    for method, path in ("GET", ""), ("POST", "/dog"), ("POST", "/dog/restore"):
        assert (await ask(box.stranger, path, method))[0] == 401
    host = await box.host()
    _, answer = await ask(host, method="GET")
    assert sorted(files_in(answer)) == sorted((name, None) for name in NAMES)
    assert (await fetch(host, "/own-sounds/cat", "POST", data=BARK)).status == 404


async def test_an_upload_takes_an_earlier_files_place_unless_it_fails_and_can_be_undone(box):
    host, folder = await box.host(), box.data / "sounds"
    folder.mkdir(parents=True)
    (folder / "Dog.mp3").write_bytes(b"earlier")
    status, answer = await ask(host, "/dog", data=wav([0] * 100))
    assert (status, answer["said"]) == (400, ["The file holds only silence."])
    assert [file.read_bytes() for file in folder.iterdir()] == [b"earlier"]

    _, answer = await ask(host, "/dog", data=BARK)
    assert ("dog", "dog.wav") in files_in(answer)
    assert [file.read_bytes() for file in folder.iterdir()] == [BARK]

    _, answer = await ask(host, "/dog/restore")
    assert ("dog", None) in files_in(answer)
    assert Library(box.data).pcm("dog") == Library(None).pcm("dog")
    assert [path for path in box.data.rglob("*") if path.is_file()] == []
