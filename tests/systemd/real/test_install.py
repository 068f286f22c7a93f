"""The installer, on a scratch root."""

import fcntl
import os
import shutil
import socket
import subprocess

import pytest

from buzzbox.config.validate import read_box
from buzzbox.hardware.outputs.panel import I2C_FAST, I2C_ON
from tests.systemd.real.scratch import CONFIG_TXT, SHIPPED, run

MULTIPLEXER = "dtoverlay=i2c-mux,pca9548,base=32"
OLD_MULTIPLEXER = "dtoverlay=i2c-mux,pca9548,base=22"


def test_a_fresh_pi_becomes_a_box(pi, first_install):
    assert pi.is_enabled()
    assert len(read_box(pi.box).seat) == 3
    assert {I2C_ON, I2C_FAST, MULTIPLEXER} < set(pi.config_txt.read_text().splitlines())
    assert "sudo reboot" in first_install.stderr
    assert "no OLED" not in first_install.stderr
    assert not pi.is_running()  # there is no I2C until then
    assert "gpio:x:997:ann,buzzbox" in pi.read("etc/group")
    assert pi.data.stat().st_uid == pi.id_of("buzzbox")
    assert "python3-lgpio" in pi.read("var/lib/dpkg/status")
    assert "include-system-site-packages = true" in (pi.current / "pyvenv.cfg").read_text()
    assert "udevadm control --reload" in pi.calls()


def test_the_services_command_line_gets_as_far_as_the_hardware(pi):
    pi.box.write_text(f'[[board]]\nport = "{pi.root}/no-pico"\n[[seat]]\npico = {{keys = [0]}}\n')
    done = subprocess.run(**pi.as_the_service(), capture_output=True, timeout=300)
    assert done.returncode == 2
    assert done.stderr.startswith(f"buzzbox: {pi.box}: Pico")
    assert f"{pi.root}/no-pico" in done.stderr
    assert os.access(f"{pi.root}{pi.setting('ExecStartPre')[0].lstrip('-')}", os.X_OK)


def test_the_kiosks_command_line_gets_ready_feeds_the_watchdog_and_stops_cleanly(pi, parts):
    pi.box.write_text(f'[[board]]\nport = "{pi.root}/no-pico"\n[[seat]]\npico = {{keys = [0]}}\n')
    assert "this box has no OLED" in pi.install("--kiosk").stderr
    systemd = parts.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
    systemd.bind(str(address := pi.root / "notify"))
    systemd.settimeout(60)
    address.chmod(0o777)
    start = pi.as_the_service()
    start["env"] |= {"NOTIFY_SOCKET": str(address), "WATCHDOG_USEC": "300000"}
    with subprocess.Popen(**start) as service:
        try:
            assert b"READY=1" in systemd.recv(100)
            assert b"WATCHDOG=1" in systemd.recv(100)
        finally:
            service.terminate()
    assert service.returncode == 0
    assert {path.stat().st_uid for path in pi.data.iterdir()} == {pi.id_of("buzzbox")}


def test_a_second_run_changes_nothing_and_needs_no_network(running_pi, monkeypatch):
    pi, before = running_pi, running_pi.contents()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    assert "reboot" not in pi.install("--preset", "three-key", "--seats", "3").stderr
    assert pi.contents() == before
    assert pi.is_running()
    assert not [call for call in pi.calls() if call.startswith("apt-get")]


def test_the_mode_and_the_network_stay_as_last_chosen(pi):
    dropin = pi.root / "etc/systemd/system/buzzbox.service.d/network.conf"
    pi.write("etc/buzzbox/service.env", "BUZZBOX_FLAGS=--lang de\nBUZZBOX_COMMAND=\n")
    pi.install("--kiosk", "--network")
    assert "into the kiosk" in pi.install().stderr
    assert pi.as_the_service()["args"][-3:] == ["--lang", "de", "kiosk"]
    assert dropin.exists()
    pi.install("--lobby", "--no-network")
    assert pi.as_the_service()["args"][-2:] == ["--lang", "de"]
    assert not dropin.exists()


def test_a_box_is_replaced_only_when_asked_and_config_txt_follows_it(pi):
    old = pi.box.read_text()
    assert "--replace-box" in pi.install("--preset", "buzz").stderr
    assert pi.box.read_text() == old
    pi.install("--preset", "buzz", "--replace-box")
    assert read_box(pi.box).usb_places
    assert pi.read("etc/buzzbox/box.toml.old") == old
    assert [line in pi.config_txt.read_text() for line in (I2C_FAST, MULTIPLEXER)] == [True, False]
    pi.install("--box", pi.write("keys on I2C.toml", "[[seat]]\nkeys = [2]\n"), "--replace-box")
    assert pi.config_txt.read_text() == CONFIG_TXT


def test_a_box_on_bus_22_keeps_its_multiplexer_line_and_needs_no_reboot(pi):
    pi.box.write_text("[[seat]]\nkeys = [17]\n[table]\noled = { bus = 22 }\n")
    pi.config_txt.write_text(old := pi.config_txt.read_text().replace(MULTIPLEXER, OLD_MULTIPLEXER))
    assert "reboot" not in pi.install("--preset", "three-key").stderr
    assert pi.config_txt.read_text() == old


def test_a_new_box_under_the_owners_old_multiplexer_line_is_told_what_to_change(pi):
    pi.config_txt.write_text(f"{OLD_MULTIPLEXER}\n")
    assert "base=32" in pi.install().stderr


def test_an_upgrade_from_a_wheel_keeps_the_data_and_the_owners_box(running_pi, newer):
    pi, old = running_pi, running_pi.current.resolve()
    pi.box.write_text(box := pi.box.read_text() + "[timing]\ntie_us = 500\n")
    pi.install("--preset", "three-key", "--seats", "3", using=newer)
    assert pi.unit.read_text().endswith("# newer\n")
    assert (pi.box.read_text(), pi.read("var/lib/buzzbox/scores")) == (box, "Ann won")
    assert set(pi.current.parent.iterdir()) == {pi.current, pi.current.resolve()} - {old}
    assert pi.is_running()


def test_an_upgrade_that_does_not_start_is_undone_with_what_it_did_to_the_data(running_pi, newer):
    pi, before = running_pi, running_pi.contents()
    pi.write("stand-ins/on-start", f"echo migrated | tee {pi.data}/scores {pi.data}/new; exit 1")
    assert "put back" in pi.install("--kiosk", "--network", using=newer, status=1).stderr
    assert pi.contents() == before
    assert pi.is_running()
    assert run(pi.current / "bin/buzzbox", "games").returncode == 0


def test_an_upgrade_with_no_network_never_stops_the_box(running_pi, newer, monkeypatch):
    pi, before = running_pi, running_pi.contents()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    assert "pip install" in pi.install(using=newer, status=1).stderr
    assert (pi.contents(), pi.calls()) == (before, [])


def test_an_interrupted_run_is_undone(running_pi):
    pi, before = running_pi, running_pi.contents()
    pi.write("stand-ins/on-start", "kill -HUP $PPID")
    assert "interrupted" in pi.install("--kiosk", status=1).stderr
    assert pi.contents() == before
    assert pi.is_running()


def test_uninstalling_keeps_data_and_settings_until_it_is_told_to_purge(running_pi, fresh_pi):
    pi = running_pi

    def leftovers():
        names = pi.contents().keys() - fresh_pi.contents().keys()
        return {name for name in names if "buzzbox" in name}

    pi.install("--network", "--tv", "--hotspot", "--country", "GB")
    pi.install("--uninstall")
    assert leftovers() == {
        "etc/buzzbox/box.toml",
        "etc/buzzbox/hotspot.toml",
        "etc/buzzbox/service.env",
        "var/lib/buzzbox/scores",
    }
    assert pi.config_txt.read_text() == CONFIG_TXT
    assert not pi.is_running()
    for _ in range(2):
        pi.install("--uninstall", "--purge", using=SHIPPED)
    assert leftovers() == set()
    assert "buzzbox" not in pi.read("etc/passwd") + pi.read("etc/group")


def refusal(pi, *flags, using=SHIPPED):
    before = pi.contents()
    pi.calls()
    [message] = pi.install(*flags, using=using, status=2).stderr.splitlines()
    assert (pi.contents(), pi.calls()) == (before, [])
    return message


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "--preset NAME"),
        (["--koisk"], "--koisk"),
        (["--preset"], "expected one argument"),
        (["--kiosk", "--lobby"], "not allowed with"),
        (["--preset", "buzz", "--box", "x"], "not allowed with"),
        (["--box", "absent.toml"], "absent.toml: there is no such file"),
        (["--box", ""], "empty"),
        (["--seats", "4"], "goes with --preset"),
        (["--keys", "1"], "--keys goes with --preset"),
        (["--replace-box"], "goes with --preset or --box"),
        (["--country", "GB"], "goes with --hotspot"),
        (["--purge"], "goes with --uninstall"),
        (["--uninstall", "--lobby"], "goes only with"),
    ],
)
def test_a_bad_flag_gets_one_message(fresh_pi, flags, words):
    assert words in refusal(fresh_pi, *flags)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("etc/os-release", 'ID=debian\nVERSION_ID="11"\n', "Bookworm or later"),
        ("etc/os-release", 'ID=raspbian\nVERSION_ID="13"\n', "32-bit"),
        ("proc/mounts", "overlayroot / overlay rw 0 0\n", "read-only"),
    ],
)
def test_a_system_that_will_not_do_gets_one_message(fresh_pi, name, text, words):
    fresh_pi.write(name, text)
    assert words in refusal(fresh_pi, "--preset", "buzz")


def test_a_machine_that_is_no_pi_is_left_alone(fresh_pi):
    fresh_pi.config_txt.unlink()
    assert "not Raspberry Pi OS" in refusal(fresh_pi, "--preset", "buzz")


def test_two_installers_do_not_run_at_once(fresh_pi, parts):
    folder = os.open(fresh_pi.config_txt.parent, os.O_RDONLY)
    parts.callback(os.close, folder)
    fcntl.flock(folder, fcntl.LOCK_EX)
    assert "another install.sh" in refusal(fresh_pi, "--preset", "buzz")


def test_an_installer_away_from_its_package_says_what_it_needs(fresh_pi, tmp_path):
    shutil.copy(SHIPPED / "install.sh", tmp_path)
    assert "rest of its folder" in refusal(fresh_pi, using=tmp_path)
    alone = shutil.copytree(SHIPPED, tmp_path / "systemd")
    assert "in a clone" in refusal(fresh_pi, "--preset", "buzz", using=alone)


def test_a_bad_box_gets_the_programs_own_message(running_pi):
    bad = running_pi.write("bad.toml", "[[seat]]\nkesy = [17]\n")
    assert f"{bad}: seat 1: unknown key" in refusal(
        running_pi, "--box", bad, "--replace-box", using=None
    )
    assert "no preset 'buz'" in refusal(running_pi, "--preset", "buz", using=None)


def test_a_scratch_root_with_no_stand_ins_runs_nothing_on_this_machine(pi):
    shutil.rmtree(pi.root / "stand-ins")
    assert "Not run, because of --root: systemctl daemon-reload" in pi.install().stderr


def test_a_one_key_pico_box_is_told_how_to_get_a_screen_in_the_installers_own_flags(pi):
    done = pi.install("--preset", "pico", "--keys", "1", "--replace-box")
    assert {seat.key_count for seat in read_box(pi.box).seat} == {1}
    assert "`install.sh --tv`" in done.stderr
