"""Leaves cases of a test to `make test-sweeps`."""

import pytest


def sweep(*values):
    return pytest.param(*values, marks=pytest.mark.sweep)


def first_only(cases):
    """Gives `make test` the first case, and the sweeps the others."""
    first, *others = cases
    return [first, *map(sweep, others)]


def one_in(step, cases):
    """Gives `make test` the first of every so many cases, and the sweeps the others."""
    return [sweep(case) if at % step else case for at, case in enumerate(cases)]
