"""Reads a pack from a file."""

from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.packs.checking import IN_ENGLISH
from buzzbox.packs.reading import AmbiguousAnswersError, AnswersAre, Findings, LeftOut, Reading
from buzzbox_engines.questions import Question

__all__ = ["AmbiguousAnswersError", "AnswersAre", "LeftOut", "Reading", "read_pack"]


def read_pack(
    content: bytes, file_name: str, answers_are: AnswersAre | None = None, _: Words = IN_ENGLISH
) -> Reading:
    """Reads an upload or pasted text. The sentences and errors are in the language of `_`."""
    found = Findings(_, answers_are, lambda name: b"")
    for number, line in enumerate(content.decode(errors="replace").splitlines(), 1):
        text, *answers = line.split("\t")
        found.add(found.line(number), Question(text, tuple(answers)))
    if not found.questions:
        raise InputError(f"{file_name}: there are no questions in it.")
    return Reading(tuple(found.questions), found.media, found.understood, found.left_out)
