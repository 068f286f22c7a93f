import time

import pytest

from buzzbox.classroom.dates import believed
from buzzbox.hardware import system
from buzzbox.session.memory import LocalTime

PI = {"proc/device-tree/model": "Raspberry Pi 5 Model B Rev 1.0\0"}
CLOCK = "sys/class/rtc/rtc0/since_epoch"


@pytest.mark.parametrize(
    ("files", "knows"),
    [
        ({}, True),
        (PI, False),
        (PI | {"run/systemd/timesync/synchronized": ""}, True),
        (PI | {CLOCK: "45\n"}, False),
        (PI | {CLOCK: "{now}\n"}, True),
    ],
)
def test_a_pi_knows_the_date_only_from_a_network_or_a_battery(tmp_path, files, knows):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text.format(now=int(time.time())))
    assert system.keeps_time(tmp_path) is knows


def test_a_date_that_was_set_by_hand_outlasts_a_restart_of_the_service(tmp_path, monkeypatch):
    monkeypatch.setattr(system, "keeps_time", lambda: False)
    monkeypatch.setattr(system, "_run", lambda *command: True)
    monkeypatch.setenv("BUZZBOX_POWER", "1")
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    calendar = system.WallCalendar()
    assert not calendar.is_set
    calendar.set(LocalTime(2027, 3, 1, 9, 0))
    calendar.setter.join()
    assert calendar.is_set
    assert system.WallCalendar().is_set


def test_old_dates_are_believed_only_in_order_and_on_a_machine_that_keeps_time(db, monkeypatch):
    stored = ["1970-01-01", "2027-01-04", "2027-02-09", "2027-01-20", "2027-01-02", "2027-03-01"]
    days = dict(enumerate(stored, 1))
    db.execute("INSERT INTO clocks VALUES (5, 0), (6, 1)")
    monkeypatch.setattr(system, "keeps_time", lambda: True)
    assert [*believed(db, days).values()] == ["", "2027-01-04", "", "", "", "2027-03-01"]
    monkeypatch.setattr(system, "keeps_time", lambda: False)
    assert [*believed(db, days).values()] == ["", "", "", "", "", "2027-03-01"]
