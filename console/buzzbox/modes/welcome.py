"""Draws the owner's own slides: a kiosk's title, logo and welcome."""

from collections.abc import Sequence

from buzzbox.modes import scenes
from buzzbox.modes.screens import Body
from buzzbox.session.kiosk_settings import KioskSettings
from buzzbox_engines.play import AnyGame
from buzzbox_engines.views import SceneData
from buzzbox_engines.widgets import Icon, Picture, Text, heading, row
from buzzbox_engines.words import plain


def welcome_panels(settings: KioskSettings, language: str) -> list[Body]:
    """Splits a kiosk's logo, title and welcome into screens that fit a panel, if it has any."""
    title, welcome = settings.title_in(language), settings.welcome_in(language)
    logo = Picture(Icon(plain(""), settings.panel_logo)) if settings.panel_logo else None
    panels: list[Body] = []
    if logo:
        panels.append((row(logo, heading(plain(title))) if title else logo,))
    elif title or settings.logo:
        panels.append((heading(plain(title or "Buzzbox")),))
    if welcome:
        panels.append((Text(plain(welcome)),))
    return panels


def welcome_scene(games: Sequence[AnyGame]) -> SceneData:
    """The words and the logo are in every page that a kiosk sends, so the scene needs neither."""
    return SceneData("welcome", lambda: scenes.Welcome(tuple(map(scenes.cover, games))))
