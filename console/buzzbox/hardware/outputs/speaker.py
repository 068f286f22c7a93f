"""Turns the table's screen into orders for a loudspeaker, and follows what comes of them."""

from collections import deque
from collections.abc import Callable
from typing import Protocol

from buzzbox.core.capabilities import SPEAKER
from buzzbox.core.display import Gains, Report, Screen
from buzzbox.i18n.speech import for_the_box
from buzzbox.session.commands import ReportSpeech
from buzzbox.sound import messages
from buzzbox.sound.messages import News, Order, Play, Say, SetGains, SetMusic
from buzzbox_engines.sounds import CLOCK, SILENCE
from buzzbox_engines.views import Sound, Speech


class SoundDevice(Protocol):
    """Plays what it is told to: a process with a sound card, or a tape. No method waits."""

    on_news: Callable[[], object]  # is called on any thread

    def send(self, order: Order) -> None: ...

    def read(self) -> list[News]: ...


class Speaker:
    """Plays each sound and speech once, when it is new, and music for as long as it is named.

    A speaker is *fitted* if `box.toml` names it. A laptop's is not, and nobody is told if it fails.
    """

    def __init__(self, device: SoundDevice, *, is_fitted: bool) -> None:
        self.device, self.is_fitted = device, is_fitted
        self.times_speech = True  # a demo's does not, so that its seed alone decides its facts
        self.works = False
        self.speech_reports: deque[ReportSpeech] = deque()  # for the session
        self._coming: list[messages.Sounded | messages.Spoke] = []  # still in the device's buffer
        self._unfinished: int | None = None  # the take of a timed speech that has begun
        self._sound: Sound | None = None
        self._speech: Speech | None = None
        self._music: str | None = None
        self._gains: Gains | None = None
        self._is_on = False

    @property
    def due_us(self) -> int | None:
        return self._coming[0].at_us if self._coming else None

    def listen(self, now_us: int) -> list[Report]:
        """Reads the device's news, and reports a cue only once it has been heard."""
        reports = []
        for news in self.device.read():
            if isinstance(news, messages.Opened | messages.Failed):
                self._start_afresh(works=isinstance(news, messages.Opened))
                reports.append(Report(SPEAKER, now_us, (), self.works))
            elif isinstance(news, messages.Sounded | messages.Spoke):
                self._coming.append(news)
        while self._coming and self._coming[0].at_us <= now_us:
            match self._coming.pop(0):
                case messages.Sounded(at_us, tickets):
                    reports.append(Report(SPEAKER, at_us, tickets))
                case messages.Spoke(_, take, finished):
                    self._unfinished = None if finished else take
                    self.speech_reports.append(ReportSpeech(take, finished))
        return reports if self.is_fitted else []

    def give_a_cue(self, sound: Sound, tickets: tuple[int, ...]) -> None:
        if self.works:  # or it might be played late, when the race is void
            self.device.send(Play(sound.name, sound.notes, tickets=tickets))

    def show(self, screen: Screen, gains: Gains, *, is_on: bool) -> None:
        """Plays what is new. While it is not on it keeps up in silence, so nothing comes late."""
        sound, speech, send = screen.sound, screen.speech, self.device.send
        if is_on and gains != self._gains:
            self._gains = gains
            send(SetGains(*gains))
        if is_on and gains.effects and sound and sound != self._sound and sound.name != SILENCE:
            send(Play(sound.name, sound.notes, alone=sound.buzz_of is not None))
        if is_on and gains.voice and speech and speech != self._speech:
            send(self._order_for(speech, screen))
        elif self._is_on and not is_on and self.works:
            send(Say())
        music = screen.view.music
        music = music if is_on and (gains.effects if music == CLOCK else gains.music) else None
        if music != self._music:
            send(SetMusic(music))
        self._sound, self._speech, self._music, self._is_on = sound, speech, music, is_on

    def _order_for(self, speech: Speech, screen: Screen) -> Say:
        language = screen.language
        return Say(
            sentences=tuple(for_the_box(speech.sentences, language)),
            lang=language.code,
            after_ms=speech.after_ms,
            take=speech.take if speech.timed and self.times_speech else None,
            expect=tuple(for_the_box(speech.expect, language)),
        )

    def _start_afresh(self, *, works: bool) -> None:
        """A device that has come or gone knows nothing, and a game must not wait for its voice."""
        if self._unfinished is not None:
            self.speech_reports.append(ReportSpeech(self._unfinished, finished=True))
        self.works, self._coming, self._unfinished = works, [], None
        self._music = self._gains = None
