"""Lets the room hear a volume that has just been changed."""

from dataclasses import replace

from buzzbox.session.events import Event, SettingChanged
from buzzbox.session.mode import Views
from buzzbox.session.session import Session
from buzzbox_engines.emblems import GOOD
from buzzbox_engines.events import SECOND, TABLE
from buzzbox_engines.sounds import LOBBY_MUSIC
from buzzbox_engines.views import Speech
from buzzbox_engines.words import say

LASTS_US = 3 * SECOND
VOLUMES = ("volume", "music", "effects", "voice")


class SoundCheck:
    """Plays a sample for a mode, which passes on its events, its polls and its views."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.setting: str | None = None  # whose sample is playing
        self._take = self.until_us = 0

    def on_event(self, event: Event) -> None:
        if isinstance(event, SettingChanged) and event.name in VOLUMES:
            self.setting, self._take = event.name, self._take + 1
            self.until_us = self._session.now_us + LASTS_US

    def poll(self) -> bool:
        """Drops an old sample, which would play again when its screen came back."""
        if self.setting is None or self._session.now_us < self.until_us:
            return False
        self.setting = None
        return True

    def heard_in(self, views: Views) -> Views:
        table = views[TABLE]
        if self.setting == "music":
            table = replace(table, music=LOBBY_MUSIC)
        elif self.setting == "voice":
            table = replace(table, speech=Speech((say("Can you hear me?"),), self._take))
        elif self.setting:
            table = replace(table, sound=GOOD.again(self._take))
        return views | {TABLE: table}
