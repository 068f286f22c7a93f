"""Marks each sentence that a user may see."""


def _(sentence: str) -> str:
    return sentence
