"""Lets a visitor on keys or a phone choose the language of their visit."""

from collections.abc import Sequence

from buzzbox.i18n.languages import LANGUAGES, Language
from buzzbox.modes.kiosk.scene import Languages, spoken_languages
from buzzbox.modes.screens import PIP
from buzzbox.session.commands import Command
from buzzbox.session.kiosk_settings import KioskSettings
from buzzbox_engines.events import Key
from buzzbox_engines.speech import HUSH
from buzzbox_engines.views import Binding, SceneData, View, any_key
from buzzbox_engines.widgets import Grid, Line
from buzzbox_engines.words import plain, say


class UseLanguage(Command, frozen=True):
    """Puts this visit into a language. If it is `settled`, the visit goes on at once."""

    code: str
    settled: bool = False


def on_offer(settings: KioskSettings, usual: Language) -> list[Language]:
    """Lists a kiosk's languages. The box's own comes first, so that whoever just waits gets it."""
    offered = [LANGUAGES[code] for code in dict.fromkeys(settings.languages)] or [usual]
    return sorted(offered, key=lambda language: language.code != usual.code)


def choosing(languages: Sequence[Language], marked: Language, keys: int) -> View:
    """Draws the languages. With a key for each, a press chooses, and else it marks the next."""
    at = [each.code for each in languages].index(marked.code)
    bindings = any_key(UseLanguage(languages[(at + 1) % len(languages)].code), say("press: next"))
    if has_a_key_each := keys >= len(languages):
        bindings = tuple(
            Binding(key, UseLanguage(each.code, settled=True), plain(each.name))
            for key, each in zip(Key, languages, strict=False)
        )
    lines = (Line((plain(each.name),), marked=each.code == marked.code) for each in languages)
    data = Languages(spoken_languages(languages), at, has_a_key_each)
    scene = SceneData("languages", lambda: data)
    return View((Grid((*lines,)),), bindings, sound=PIP.again(at), speech=HUSH, scene=scene)
