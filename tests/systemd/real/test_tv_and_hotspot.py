"""`--tv`, `--hotspot`, and the parts that need more of the machine, on a scratch root."""

import shutil
import stat
import subprocess
import tomllib

from tests.systemd.real.scratch import OWNER, run

PROFILE = "etc/NetworkManager/system-connections/buzzbox-hotspot.nmconnection"
SETTINGS = "etc/buzzbox/hotspot.toml"
NETWORK = "etc/systemd/system/buzzbox.service.d/needed-network.conf"
BOTH = ("--tv", "--hotspot", "--country", "jp")


def mode(pi, name):
    return stat.S_IMODE((pi.root / name).stat().st_mode)


def test_both_stay_until_they_are_turned_off_and_then_leave_only_the_password(running_pi):
    pi, plain = running_pi, running_pi.contents()
    said = pi.install(*BOTH).stderr
    password = tomllib.loads(pi.read(SETTINGS))["password"]
    assert password in said
    assert "WARNING" not in said
    assert "raspi-config nonint do_wifi_country JP" in pi.calls()
    assert {mode(pi, name) for name in (PROFILE, SETTINGS, "etc/buzzbox/screen.token")} == {0o600}
    assert pi.is_enabled("buzzbox-tv")
    assert pi.id_of("buzzbox-tv") not in (None, 0, pi.id_of("buzzbox"))
    assert "AF_INET" in pi.read(NETWORK)

    with_both = pi.contents()
    assert "reboot" not in pi.install().stderr
    assert "--no-tv" in pi.install("--no-network", status=2).stderr
    assert pi.contents() == with_both

    pi.install("--no-tv", "--no-hotspot")
    assert "systemctl stop buzzbox-tv.service" in pi.calls()
    assert {name for name in pi.contents().keys() - plain.keys() if "buzzbox" in name} == {SETTINGS}
    assert not (pi.root / PROFILE).exists()


def test_systemd_and_networkmanager_read_what_is_written(pi):
    pi.write(SETTINGS, 'name = "Café; #1"\npassword = \' a\\b;c#"d\'\n')
    pi.write("boot/firmware/cmdline.txt", "quiet cfg80211.ieee80211_regdom=GB\n")
    pi.write("stand-ins/connections", "802-11-wireless:Home\n")
    assert "WARNING: this Pi is on Wi-Fi now" in pi.install("--tv", "--hotspot").stderr

    # nmcli writes a profile out again, without the settings that it did not understand.
    def as_read(*changes):
        modify = ("nmcli", "--offline", "connection", "modify", "autoconnect", "yes", *changes)
        return run(*modify, input=pi.read(PROFILE), check=True).stdout

    assert as_read() == as_read("ssid", "Café; #1", "wifi-sec.psk", ' a\\b;c#"d')
    kept = {"mode=ap", "band=bg", "method=shared", "address1=10.42.0.1/24", "proto=rsn;", "pmf=1"}
    assert kept < set(as_read().splitlines())

    shutil.copytree("/lib/systemd/system", pi.root / "lib/systemd/system", symlinks=True)
    for program in ("sbin/modprobe", "usr/bin/chvt", "usr/bin/python3"):
        pi.write(program, "").chmod(0o755)
    units = ("buzzbox.service", "buzzbox-tv.service")
    done = run("systemd-analyze", "verify", "--man=no", "--root", pi.root, *units)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


def test_a_start_that_fails_takes_both_back(running_pi):
    pi = running_pi
    pi.write("stand-ins/on-start", "exit 1\n")
    before = pi.contents()
    pi.install(*BOTH, status=1)
    assert not [name for name in pi.contents().keys() - before.keys() if "buzzbox" in name]


def test_what_cannot_work_is_refused_before_anything_changes(pi):
    pi.write("usr/share/zoneinfo/iso3166.tab", "#UK\tno\nGB\tBritain (UK)\n")
    pi.write(SETTINGS, 'name = "Quiz"\npassword = "short"\n')
    for unit in ("graphical.target", "lightdm.service"):
        pi.write(f"lib/systemd/system/{unit}", "[Unit]\n")
    pi.unit.with_name("default.target").symlink_to("/lib/systemd/system/graphical.target")
    pi.unit.with_name("display-manager.service").symlink_to("/lib/systemd/system/lightdm.service")
    before = pi.contents()
    assert "set-default multi-user.target" in pi.install("--tv", status=2).stderr
    assert "`password` must be 8 to 63" in pi.install("--hotspot", status=2).stderr
    assert pi.contents() == before
    (pi.root / SETTINGS).unlink()
    assert "`--country GB`" in pi.install("--hotspot", status=2).stderr
    assert "ISO code" in pi.install("--hotspot", "--country", "UK", status=2).stderr


def test_mqtt_gets_its_library_and_the_network_and_its_password_is_hidden(pi):
    plain = pi.box.read_text()
    pi.box.write_text(f'{plain}\n[mqtt]\nhost = "localhost"\nusername = "a"\npassword = "b"\n')
    pi.install()
    assert run(pi.current / "bin/python", "-I", "-c", "import paho.mqtt").returncode == 0
    assert "AF_INET" in pi.read(NETWORK)
    as_the_service = pi.as_the_service() | {"args": ["cat", pi.box]}
    assert subprocess.run(**as_the_service, capture_output=True).returncode == 0
    assert "denied" in run("cat", pi.box, user=OWNER, group=OWNER, extra_groups=[]).stderr
    pi.box.write_text(plain)
    pi.install()
    assert not (pi.root / NETWORK).exists()


def test_a_strip_turns_spi_on(pi):
    pi.box.write_text("[[seat]]\nkeys = [17]\npixels = [1, 8]\n")
    assert "sudo reboot" in pi.install().stderr
    assert "dtparam=spi=on" in pi.config_txt.read_text().splitlines()
    assert "python3-spidev" in pi.read("var/lib/dpkg/status")
    assert pi.id_of("spi", "group") in pi.as_the_service()["extra_groups"]
