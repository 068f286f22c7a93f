"""States a pack's limits, and checks each question, name, picture and clip against them."""

import io
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath
from xml.parsers import expat

from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.i18n.text import shortened, tidy
from buzzbox.textfiles import MB
from buzzbox_engines.questions import CLIPS, PICTURES, Question, number_in
from buzzbox_engines.questions import MOST_CHOICES as MOST_CHOICES

MOST_QUESTIONS = 20_000
MOST_ANSWERS = 20  # that one question accepts
MOST_POINTS = 1000
MOST_SECONDS = 900
LONGEST_NAME = 60
LONGEST_ROUND = 100
LONGEST_TEXT = 1000
LONGEST_ANSWER = 300  # or choice
LONGEST_MEDIA_NAME = 200
QUESTIONS_LIMIT_MB = 25  # for a file of questions
MEDIA_FILE_LIMIT_MB = 50  # for one picture or clip
MEDIA_LIMIT_MB = 250  # for all of a pack's
ARCHIVE_LIMIT_MB = MEDIA_LIMIT_MB + QUESTIONS_LIMIT_MB
SVG_LIMIT_MB = 5
IN_ENGLISH = Words()

_CLIP_START = re.compile(rb"ID3|\xff[\xe0-\xff]|OggS|RIFF....WAVE|....ftyp", re.DOTALL)
_ACTIVE_TAGS = ("script", "foreignobject", "iframe", "embed", "object", "handler", "listener")
_INSIDE = r"(#|data:image/(png|jpeg|gif|webp)[;,])"
_OUTSIDE_STYLE = re.compile(rf"""@import|image-set|\\|url\((?![\s'"]*{_INSIDE})""", re.IGNORECASE)


def checked_name(name: str, _: Words = IN_ENGLISH) -> str:
    if not 0 < len(name := tidy(name)) <= LONGEST_NAME:
        raise InputError(_("a pack needs a name of 1 to {most} letters.", most=LONGEST_NAME))
    return name


def check_count(questions: int, _: Words = IN_ENGLISH) -> None:
    if questions > MOST_QUESTIONS:
        raise InputError(too_many(_))


def too_many(_: Words) -> str:
    most = f"{MOST_QUESTIONS:,}"
    return _("it is over the limit of {most} questions. Split it.", most=most)


def check_media_total(size: int, _: Words = IN_ENGLISH) -> None:
    if size > MEDIA_LIMIT_MB * MB:
        raise InputError(
            _("its pictures and clips are over the limit of {most} MB.", most=MEDIA_LIMIT_MB)
        )


def checked_question(question: Question, _: Words = IN_ENGLISH) -> Question:
    """Returns it with each text on one line, and with no empty or repeated choice or answer."""
    text, round_, margin = tidy(question.text), tidy(question.round), tidy(question.margin)
    answers, choices = _distinct(question.answers), _distinct(question.choices)
    if not text:
        raise InputError(_("it has no question."))
    if not answers:
        raise InputError(_("it has no right answer."))
    for texts, most in (
        ((text,), LONGEST_TEXT),
        ((round_,), LONGEST_ROUND),
        (answers + choices, LONGEST_ANSWER),
    ):
        if len(longest := max(texts, key=len)) > most:
            start = f"{longest[:20]}…"
            raise InputError(_("“{text}” is over {most} letters long.", text=start, most=most))
    if len(answers) > MOST_ANSWERS:
        raise InputError(_("it has over {most} right answers.", most=MOST_ANSWERS))
    if choices and not 2 <= len(choices) <= MOST_CHOICES:
        raise InputError(_("it needs 2 to {most} different choices, or none.", most=MOST_CHOICES))
    for answer in answers if choices else ():
        if answer not in choices:
            raise InputError(not_a_choice(answer, _))
    if not 0 <= question.points <= MOST_POINTS:
        raise InputError(_("points are a whole number from 0 to {most}.", most=MOST_POINTS))
    if not 1 <= question.seconds <= MOST_SECONDS:
        raise InputError(_("seconds are a whole number from 1 to {most}.", most=MOST_SECONDS))
    if margin and ((number := number_in(margin)) is None or number < 0):
        raise InputError(_("its margin is not a number of 0 or more."))
    media = checked_media_name(question.media, _) if question.media else ""
    return Question(
        text, answers, choices, round_, question.points, question.seconds, media, margin
    )


def not_a_choice(answer: str, _: Words) -> str:
    return _("its answer “{answer}” is none of its choices.", answer=excerpt(answer))


def excerpt(text: str) -> str:
    """Makes a piece of someone's file short and safe enough for a message."""
    return shortened(tidy(text[:200]), 40)


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(tidy, texts))))


def checked_media_name(name: str, _: Words = IN_ENGLISH) -> str:
    """Returns a plain path, with forward slashes, that stays inside the pack's folder."""
    name = tidy(name).replace("\\", "/")
    if re.match(r"[a-z]{2,10}://|data:|www\.", name, re.IGNORECASE):
        raise InputError(_("“{name}” is a link, and nothing is fetched.", name=excerpt(name)))
    path = PurePosixPath(name)
    if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:", str(path)):
        raise InputError(_("“{name}” is outside the pack's folder.", name=excerpt(name)))
    if len(name) > LONGEST_MEDIA_NAME:
        raise InputError(
            _("“{text}” is over {most} letters long.", text=excerpt(name), most=LONGEST_MEDIA_NAME)
        )
    if path.suffix.lower() not in PICTURES + CLIPS:
        kinds = " ".join(PICTURES + CLIPS)
        raise InputError(_("“{name}” must end in one of {kinds}", name=excerpt(name), kinds=kinds))
    return str(path)


def check_media_size(name: str, size: int, _: Words = IN_ENGLISH) -> None:
    most = SVG_LIMIT_MB if name.lower().endswith(".svg") else MEDIA_FILE_LIMIT_MB
    if size > most * MB:
        raise InputError(
            _("“{name}” is over the limit of {most} MB.", name=excerpt(name), most=most)
        )


def check_media(name: str, data: bytes, _: Words = IN_ENGLISH) -> None:
    """Refuses all but a picture or a clip that a page can show without running or fetching."""
    suffix = PurePosixPath(checked_media_name(name, _)).suffix.lower()
    check_media_size(name, len(data), _)
    if suffix == ".svg":
        genuine = _is_an_svg(name, data, _)
    else:
        genuine = bool(_CLIP_START.match(data)) if suffix in CLIPS else _is_a_bitmap(data)
    if not genuine:
        raise InputError(
            _("“{name}” is damaged, or is not what its name says.", name=excerpt(name))
        )


def _is_a_bitmap(data: bytes) -> bool:
    """A JPEG that is named .png will do, since browsers go by the bytes too."""
    from PIL import Image

    with suppress(Exception):  # Pillow's readers raise whatever a damaged header leads to
        Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")).close()
        return True
    return False


def _is_an_svg(name: str, data: bytes, _: Words) -> bool:
    tags: list[str] = []
    styles: list[str] = []

    def refuse(*details: object) -> None:
        raise InputError(_("“{name}” holds a script or a link.", name=excerpt(name)))

    def on_tag(tag: str, attributes: dict[str, str]) -> None:
        tags.append(_local(tag))
        if tags[-1] in _ACTIVE_TAGS or "xhtml" in tag:
            refuse()
        for key, value in attributes.items():
            key = _local(key)
            if key.startswith("on") or (key in ("href", "base") and not re.match(_INSIDE, value)):
                refuse()
            if key == "attributename" and re.search(r"href|^\s*on", value):  # an animation sets it
                refuse()
            if key == "style" or "(" in value:
                styles.append(f" {value}")

    def on_text(text: str) -> None:
        if "style" in tags[-1:]:
            styles.append(text)

    def on_instruction(target: str, text: str) -> None:
        if target == "xml-stylesheet":
            refuse()

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler, parser.CharacterDataHandler = on_tag, on_text
    parser.EndElementHandler = lambda tag: tags.pop() if len(tags) > 1 else None
    parser.EntityDeclHandler, parser.ProcessingInstructionHandler = refuse, on_instruction
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError):  # the last two are for its encoding
        return False
    if _OUTSIDE_STYLE.search("".join(styles)):
        refuse()
    return tags == ["svg"]


def _local(name: str) -> str:
    """Drops an XML name's namespace."""
    return name.rpartition(" ")[2].lower()
