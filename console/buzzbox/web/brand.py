"""Works out how the pages look under an owner's name, with ink that can be read on any colour."""

from buzzbox.session.kiosk_settings import KioskSettings
from buzzbox.web.protocol import Brand

NIGHT, PAPER, GOLD = "#1b1640", "#fff8ec", "#ffc93c"  # as in base.css
READABLE, READABLE_IF_LARGE = 4.5, 3.0  # WCAG 2's least contrast, at level AA
ON_A_CARD = 10.0  # which leaves enough for gold, and for the paler ink


def brand_of(settings: KioskSettings, language: str) -> Brand | None:
    title, welcome = settings.title_in(language), settings.welcome_in(language)
    if not (title or welcome or settings.logo or settings.background or settings.accent):
        return None
    background, accent = settings.background or NIGHT, settings.accent or GOLD
    stands_out = contrast(accent, background) >= READABLE_IF_LARGE
    return Brand(
        title=title,
        welcome=welcome,
        logo=settings.logo and f"/logos/{settings.logo}",
        background=background,
        ink=ink_on(background),
        accent=accent,
        accent_ink=ink_on(accent),
        heading=accent if stands_out else ink_on(background),
        card=_darkened(background if ink_on(background) == PAPER else accent),
    )


def ink_on(colour: str) -> str:
    """Prefers Buzzbox's own inks. On a middling colour, only black or white is readable."""
    own = max(NIGHT, PAPER, key=lambda ink: contrast(ink, colour))
    if contrast(own, colour) >= READABLE:
        return own
    return max("#000000", "#ffffff", key=lambda ink: contrast(ink, colour))


def _darkened(colour: str) -> str:
    while contrast(colour, PAPER) < ON_A_CARD:
        colour = "#" + bytes(byte * 9 // 10 for byte in bytes.fromhex(colour[1:])).hex()
    return colour


def contrast(one: str, other: str) -> float:
    dark, light = sorted(map(_luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def _luminance(colour: str) -> float:
    shares = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
