"""The types that the pages' scripts are checked against are those of web/protocol/."""

from tools import page_types


def test_the_declarations_are_up_to_date():
    for path, declarations in page_types.files().items():
        assert path.read_text("utf-8") == declarations, "run `make page-types`"


def test_they_say_what_is_in_the_json():
    declared = " ".join(page_types.declarations().split())
    assert 'KeyEdge = { type: "key"; key: "A" | "B" | "C"; down: boolean; t: number; };' in declared
    assert 'Hello = { type: "hello"; token?: string | null;' in declared
    assert "Line = { cells: (string | Icon)[]; marked: boolean; };" in declared
    assert "PhoneKey" not in declared  # no page ever sees one
