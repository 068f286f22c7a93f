"""The strip at a panel's foot. Each label is over its key, whichever way the language runs."""

from PIL import ImageDraw

from buzzbox.core.display import Screen
from buzzbox.core.gestures import BAR_STEPS
from buzzbox.render import ink
from buzzbox.render.fonts import BOLD, LARGE, NORMAL, SMALL
from buzzbox.render.ink import WIDTH, Bitmap, blank, first_to_fit, fits, joined, stamp
from buzzbox.render.shorten import paragraph
from buzzbox_engines.events import Key
from buzzbox_engines.views import Binding, Gesture
from buzzbox_engines.words import Message, say

LEGEND_HEIGHT = 9
LARGE_LEGEND_HEIGHT = 19


def key_legend(screen: Screen, *, shorten: bool = False) -> Bitmap:
    """Unless it may `shorten` them, labels that are too long make the strip too large."""
    keys = tuple(key for key in screen.keys if key.gesture is not Gesture.CHORD)
    if not keys:
        return blank(0, 0)
    height = LARGE_LEGEND_HEIGHT if screen.view.large_labels else LEGEND_HEIGHT
    strip = _strip([screen.language.spell(label) for label in _labels(keys)], height, shorten)
    if screen.bar:
        filled = (0, 0, WIDTH * screen.bar // BAR_STEPS, height)
        strip.paste(ink.inverted(strip.crop(filled)), filled)
        ImageDraw.Draw(strip).line((0, 0, WIDTH, 0), 255)
    return strip


def notice_legend(screen: Screen, *, shorten: bool = False) -> Bitmap | None:
    words = say("! {notice}", notice=screen.notice) if screen.notice else screen.hint
    return words and _strip([screen.language.spell(words)], LEGEND_HEIGHT, shorten)


def _labels(keys: tuple[Binding, ...]) -> list[Message]:
    """One label for each key, or for each way to use the only one."""
    if any(binding.gesture is Gesture.HOLD for binding in keys) or len(keys) == 1:
        ways = [binding for binding in keys if binding.key == Key.A]
        if len(ways) == 1 and ways[0].gesture is Gesture.PRESS:
            return [ways[0].label]
        return [
            say("hold: {label}", label=way.label)
            if way.gesture is Gesture.HOLD
            else say("tap: {label}", label=way.label)
            for way in ways
        ]
    words = [binding.label for binding in keys]
    return words[:1] if len(set(words)) == 1 else words


def _strip(words: list[str], height: int, shorten: bool) -> Bitmap:
    room = (WIDTH + 1) // len(words) - 1
    images = [_label(word, room - 1, height) for word in words]
    for place, word in enumerate(words):
        if shorten and not fits(images[place], room, height):
            one_line = ink.line(ink.shortened(word, SMALL, room), SMALL)
            small = one_line if height == LEGEND_HEIGHT else paragraph(word, room, height)
            images[place] = ink.cut(small, room, height)
    room = max(room, *(image.width for image in images))
    width = max(WIDTH, (room + 1) * len(words) - 1)
    strip = ink.inverted(blank(width, max(height, *(image.height for image in images))))
    for place, image in enumerate(images):
        left = place * (room + 1)
        x, y = left + (room - image.width + 1) // 2, (strip.height - image.height + 1) // 2
        stamp(strip, image, x, y, dark=True)
        if place:
            strip.paste(0, (left - 1, 0, left, strip.height))
    return strip


def _label(words: str, width: int, height: int) -> Bitmap:
    if height == LEGEND_HEIGHT:
        return ink.line(words, SMALL)
    one_line = [ink.tight(words, font) for font in (LARGE, BOLD)]
    word_by_word = [joined([ink.tight(w, f) for w in words.split()], 2) for f in (NORMAL, SMALL)]
    return first_to_fit([*one_line, *word_by_word], width, height - 2)
