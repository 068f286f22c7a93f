"""The whole process speaks the box's language, which the box may change."""

from buzzbox.web.words import Words

_ = Words()
