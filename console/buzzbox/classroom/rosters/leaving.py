"""Tells whether a pupil's leaving date has come, however their school writes dates."""

import re
from contextlib import suppress
from datetime import date, timedelta

_SOLAR_YEARS = range(1350, 1500)  # of the Persian calendar


def has_passed(text: str, today: date) -> bool:
    """Where 03/04 may be March or April, both must have passed: a pupil is kept in any doubt."""
    readings = _readings([int(digits) for digits in re.findall(r"\d{1,8}", text[:40])])
    return bool(readings) and max(readings) <= today


def _readings(numbers: list[int]) -> list[date]:
    match numbers:
        case [packed] if packed > 10_000_000:
            return _readings([packed // 10_000, packed // 100 % 100, packed % 100])
        case [days] if 10_000 < days < 100_000:  # a spreadsheet's date, without its format
            orders = [(date(1899, 12, 30) + timedelta(days)).timetuple()[:3]]
        case [year, month, day, *_] if year in _SOLAR_YEARS:
            days = 30 * (month - 1) + min(month - 1, 6) + day - 1
            return [date(year + 621, 3, 21) + timedelta(min(days, 365))]
        case [year, month, day, *_] if year > 1900:
            orders = [(year, month, day)]
        case [one, other, year, *_]:
            year += 2000 if year < 100 else 0
            orders = [(year, other, one), (year, one, other)]
        case [_, year] if year > 1900:  # the month is a word
            orders = [(year, 12, 31)]
        case _:
            return []
    dates = []
    for order in orders:
        with suppress(ValueError):
            dates.append(date(*order))
    # Some systems write their first day, such as 01/01/1900, for "never".
    return [each for each in dates if each.year >= 2000]
