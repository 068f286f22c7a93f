from buzzbox.packs.store import PackStore
from buzzbox.web.server.limits import PIECE_BYTES
from buzzbox.web.server.media import TYPES
from buzzbox_engines.questions import CLIPS, PICTURES
from tests.console.web.server.fake_box import fetch

CLIP = bytes(range(256)) * (PIECE_BYTES // 100)


def kept(box, name, content):
    return f"/media/{PackStore(box.data).keep_media(name, content)}"


def test_every_kind_of_picture_and_clip_has_a_type():
    assert TYPES.keys() == {*PICTURES, *CLIPS}


async def test_a_picture_needs_no_pin_is_kept_and_can_run_nothing(box):
    drawing = b"<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>"
    got = await fetch(box.stranger, kept(box, "Owl.SVG", drawing))
    assert (got.status, got.body, got.content_type) == (200, drawing, "image/svg+xml")
    assert got.headers["X-Content-Type-Options"] == "nosniff"
    assert "immutable" in got.headers["Cache-Control"]
    policy = got.headers["Content-Security-Policy"].split("; ")
    assert {"default-src 'none'", "sandbox"} <= {*policy}
    assert not any("script" in rule for rule in policy)


async def test_a_clip_is_sent_whole_or_by_range(box):
    path, size = kept(box, "tune.mp3", CLIP), len(CLIP)
    assert (await fetch(box.stranger, path)).body == CLIP
    for asked, first, last in [
        ("0-1", 0, 1),
        ("7-", 7, size - 1),
        ("-5", size - 5, size - 1),
        (f"9-{2 * size}", 9, size - 1),
    ]:
        got = await fetch(box.stranger, path, headers={"Range": f"bytes={asked}"})
        assert (got.status, got.body) == (206, CLIP[first : last + 1])
        assert got.headers["Content-Range"] == f"bytes {first}-{last}/{size}"
    for asked in (f"bytes={size}-", "bytes=5-2", "pages=1"):
        assert (await fetch(box.stranger, path, headers={"Range": asked})).status == 416


async def test_nothing_but_media_is_served(box):
    page = kept(box, "page.html", b"<p>")
    (box.data / "packs/own.png").write_bytes(b"not in the media folder")
    for path in (page, "/media/nothing.png", "/media/..%2Fown.png"):
        assert (await fetch(box.stranger, path)).status == 404
