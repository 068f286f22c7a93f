"""The eight main figures of speed and size, without the other rows of their parts."""

from tests.benchmarks import footprint, lamp, lesson, scaling, whole_box


def figures():
    yield from lamp.figures()
    yield from footprint.headline()
    yield from scaling.headline()
    yield from lesson.figures()
    yield from whole_box.figures()
