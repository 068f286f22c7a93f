"""The choice of language. Each is named in itself, so that a stranger can find the way back."""

from buzzbox.i18n.languages import LANGUAGES
from buzzbox_engines.events import Action
from buzzbox_engines.views import Item
from buzzbox_engines.widgets import Text, heading
from buzzbox_engines.words import plain, say

_NAMES = {code: plain(language.name) for code, language in LANGUAGES.items()}

LANGUAGE = Item(
    say("Language"),
    Action("languages"),
    (heading(say("Language")), *map(Text, _NAMES.values())),
    tuple(Item(name, Action("language", code), closes=True) for code, name in _NAMES.items()),
)
