from buzzbox.packs.records import paper_in
from tests.packs import MIXED, PLANET, shelve
from tests.rooms import Room


def test_the_host_is_told_the_packs_and_chooses_one_before_anyone_joins(parts):
    room = Room(parts)
    shelve(room, PLANET, name="Short", files={"a.png": "0.png"})
    shelve(room, *MIXED, name="Long")
    room.host("pack", name="Short")
    room.wait(500)
    long, short, starter, *_ = room.host()["packs"]
    assert (short["name"], short["has_media"], short["chosen"]) == ("Short", True, True)
    assert (long["questions"], long["chosen"], starter["starter"]) == (4, False, True)
    room.phone("Ann")
    room.host("pack", name="No such pack")
    room.host("pick", id="ShowToPlayers:pack-quiz")
    room.host("pick", id="StartGame:pack-quiz")
    assert paper_in(room.session.match.setup).pack == "Short"
