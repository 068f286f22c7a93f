"""Works out what a page is to play: the table's sound for a TV, and its own for a phone."""

import hmac
from collections.abc import Iterable
from dataclasses import dataclass

from buzzbox.core.display import Gains, Screen
from buzzbox.i18n.languages import Language
from buzzbox.i18n.speech import for_a_browser, for_the_box
from buzzbox.web import protocol
from buzzbox_engines.sounds import CLOCK, SILENCE
from buzzbox_engines.views import Sound, Speech, View
from buzzbox_engines.words import Message, Secret


def signature(key: str, lang: str, text: str) -> str:
    """Proves to the web process that a sentence is the box's own. Cookies have another key."""
    return hmac.digest(f"speech {key}".encode(), f"{lang} {text}".encode(), "sha256")[:16].hex()


@dataclass(frozen=True)
class AudioRenderer:
    """Renders for one audience. One that is `open_to_all` has not given the PIN."""

    language: Language
    gains: Gains
    key: str
    open_to_all: bool = False
    box_has_a_voice: bool = True
    source: protocol.SoundSource = "nowhere"

    def table(self, screen: Screen) -> protocol.Audio:
        name = screen.view.music
        music = protocol.Music(name, loops=name != CLOCK) if name else None
        gains = protocol.Gains(*self.gains)
        sound, speech = _sound(screen.sound), self._speech(screen.speech)
        return protocol.Audio(sound, speech, music, gains, *self._voices)

    def phone(self, view: View) -> protocol.Audio:
        gains = protocol.Gains(0, self.gains.effects, self.gains.voice)
        sound, speech = _sound(view.own_sound), self._speech(view.own_speech)
        return protocol.Audio(sound, speech, None, gains, *self._voices)

    @property
    def _voices(self) -> tuple[bool, bool]:
        """Whether the box has a voice, and the room. A page is taken to have its browser's."""
        in_the_room = self.source == "page" or (self.source == "speaker" and self.box_has_a_voice)
        return self.box_has_a_voice, in_the_room

    def _speech(self, speech: Speech | None) -> protocol.Speech | None:
        if speech is None:
            return None
        sentences = [*filter(self._may_hear, speech.sentences)]
        return protocol.Speech(
            for_a_browser=for_a_browser(sentences, self.language),
            for_the_box=self._signed(sentences),
            expect=self._signed(filter(self._may_hear, speech.expect)),
            take=speech.take,
            after_ms=speech.after_ms,
            timed=speech.timed,
        )

    def _signed(self, sentences: Iterable[Message]) -> list[protocol.Sentence]:
        lang = self.language.code
        return [
            protocol.Sentence(text, lang, signature(self.key, lang, text))
            for text in for_the_box(sentences, self.language)
        ]

    def _may_hear(self, part: int | str | Message) -> bool:
        """A sentence is left out whole, since a voice has no way to say the dots of a secret."""
        if isinstance(part, Secret):
            return part.seen_on == "unlocked pages" and not self.open_to_all
        return not isinstance(part, Message) or all(self._may_hear(v) for _, v in part.args)


def _sound(sound: Sound | None) -> protocol.Sound | None:
    if sound is None or sound.name == SILENCE:
        return None
    return protocol.Sound(sound.notes, sound.take, sound.name, alone=sound.buzz_of is not None)
