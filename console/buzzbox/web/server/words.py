"""The whole process speaks the box's language, which the box may change."""

from buzzbox.i18n.languages import Words

_ = Words()
