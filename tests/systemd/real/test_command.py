"""The `buzzbox` on an installed box's PATH, as it runs once sudo has let it in."""

import json
import os
import subprocess

from tests.systemd.real.scratch import OWNER, run

WRITE_A_ROW = """
import os, sqlite3
database = sqlite3.connect(os.environ["BUZZBOX_DATA"] + "/shared.sqlite")
database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE IF NOT EXISTS t (x)")
database.executescript("INSERT INTO t VALUES (1)")
print(database.execute("SELECT count(*) FROM t").fetchone()[0], flush=True)
"""


def buzzbox(pi, *words):
    sudo = os.environ | {"SUDO_UID": str(OWNER), "SUDO_GID": str(OWNER), "HOME": str(pi.home)}
    return run(pi.root / "usr/local/bin/buzzbox", *words, env=sudo, cwd=pi.home)


def test_doctor_checks_the_services_box_while_the_service_stands_aside(running_pi):
    pi = running_pi
    pi.box.write_text(f'[[board]]\nport = "{pi.root}/no-pico"\n[[seat]]\npico = {{keys = [0]}}\n')
    done = buzzbox(pi, "doctor")
    assert done.returncode == 1
    assert f"{pi.box} has 1 seat" in done.stdout
    assert [call.split()[1] for call in pi.calls()] == ["is-active", "stop", "start"]


def test_history_reads_the_services_data_while_play_goes_on(running_pi):
    pi = running_pi
    record = [pi.current / "bin/buzzbox", "--data", pi.data, "demo", "slowest"]
    subprocess.run(**pi.as_the_service() | {"args": record}, check=True, capture_output=True)
    assert [game["game"] for game in json.loads(buzzbox(pi, "history", "--json").stdout)] == [
        "slowest"
    ]
    assert {path.stat().st_uid for path in pi.data.iterdir()} == {pi.id_of("buzzbox")}
    assert pi.calls() == []


def test_init_writes_the_services_box_and_starts_no_service_that_was_stopped(pi):
    assert buzzbox(pi, "init", "--preset", "buzz", "--force").returncode == 0
    assert "buzz" in pi.box.read_text()
    assert (pi.box.stat().st_uid, pi.box.stat().st_mode & 0o777) == (0, 0o644)
    assert not pi.is_running()


def test_the_owner_and_the_service_write_to_one_open_database(running_pi):
    pi, service = running_pi, running_pi.as_the_service()
    # In the program's place, one that does to files what `class` does.
    program = pi.current / "bin/buzzbox"
    program.unlink()  # the other tests' copies share this file
    program.touch(0o755)
    program.write_text(
        f"#!/usr/bin/python3\n{WRITE_A_ROW}\n"
        "open('report', 'w').write(open('roster').read())\n"
        "open(os.environ['BUZZBOX_DATA'] + '/new', 'w').close()\n"
    )
    pi.write("home/ann/roster", "Bo")
    service |= {
        "args": ["/usr/bin/python3", "-c", f"{WRITE_A_ROW}input(){WRITE_A_ROW}"],
        "env": {"BUZZBOX_DATA": str(pi.data)},
        "stdin": subprocess.PIPE,
    }
    with subprocess.Popen(**service, stdout=subprocess.PIPE) as box:
        assert box.stdout.readline() == "1\n"
        assert buzzbox(pi, "--lang", "play", "class").stdout == "2\n"
        assert box.communicate("\n")[0] == "3\n"
    assert (pi.home / "report").stat().st_uid == OWNER
    owners = {path.name: path.stat().st_uid for path in pi.data.iterdir()}
    assert "new" in owners
    assert set(owners.values()) == {pi.id_of("buzzbox")}
    assert pi.calls() == []  # play went on


def test_a_backup_is_the_owners_and_what_is_restored_is_the_services(running_pi):
    pi = running_pi
    pin = buzzbox(pi, "pin").stdout
    assert buzzbox(pi, "backup", "b.zip").returncode == 0
    saved = (pi.home / "b.zip").stat()
    assert (saved.st_uid, saved.st_mode & 0o777, pi.calls()) == (OWNER, 0o600, [])
    buzzbox(pi, "pin", "--reset")
    pi.box.write_text(rewired := f"{pi.box.read_text()}# rewired\n")
    assert "--replace-box" in buzzbox(pi, "restore", "b.zip", "--yes").stderr
    assert [call.split()[1] for call in pi.calls()] == ["is-active", "stop", "start"]
    assert {path.stat().st_uid for path in pi.data.iterdir()} == {pi.id_of("buzzbox")}
    assert (buzzbox(pi, "pin").stdout, pi.box.read_text()) == (pin, rewired)
