"""A made-up translation, in which any English that is left over stands out."""

import re

from buzzbox.i18n import languages


def pseudo(english):
    return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "ژ", english)


class _Everything:
    gettext = staticmethod(pseudo)


def speak_pseudo(monkeypatch):
    """For every language but English."""
    monkeypatch.setattr(languages, "_catalogue", lambda *_: _Everything)
    # Or the made-up words would stay in its cache.
    monkeypatch.setattr(languages, "_spelt", languages._spelt.__wrapped__)
