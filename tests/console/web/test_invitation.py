"""The address that guests are shown, and the secrets that outlast a restart."""

import queue
import socket
from types import SimpleNamespace

import pytest

from buzzbox.web import invitation
from buzzbox.web.invitation import Inviter
from tests.rooms import INVITATION, Room

LOOPBACK = {"lo": ["127.0.0.1", ("::1", 0, 0)]}


@pytest.fixture
def network(monkeypatch):
    """Each interface's addresses, as ifaddr would list them."""
    interfaces = dict(LOOPBACK)

    def adapters():
        return [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
            for name, ips in interfaces.items()
        ]

    monkeypatch.setattr("ifaddr.get_adapters", adapters)
    monkeypatch.setattr(socket, "gethostname", lambda: "box.lan")
    return interfaces


@pytest.mark.parametrize(
    ("interfaces", "host"),
    [
        ({"docker0": ["172.17.0.1"], "eth0": ["192.168.1.9"]}, "192.168.1.9"),
        ({"eth0": ["169.254.7.7"], "wlan0": ["10.42.0.1"]}, "10.42.0.1"),
        ({"eth0": ["192.168.1.9"], "wlan0": ["10.42.0.1"]}, "10.42.0.1"),
        ({"utun3": ["10.8.0.2"], "en0": [("fe80::1", 0, 4), "192.168.0.4"]}, "192.168.0.4"),
        ({"Hyper-V Virtual Ethernet Adapter": ["172.20.0.1"], "Intel": ["10.0.0.7"]}, "10.0.0.7"),
        ({"docker0": ["172.17.0.1"], "eth0": ["169.254.7.7"]}, "box.local"),
        ({}, "box.local"),
    ],
)
def test_guests_are_shown_an_address_that_they_can_reach(tmp_path, network, interfaces, host):
    network |= interfaces
    assert Inviter(tmp_path, "0.0.0.0", 8080).invitation().address == f"{host}:8080"


def test_a_box_that_listens_at_one_address_or_on_ipv6_shows_just_that(tmp_path, network):
    network["eth0"] = ["192.168.1.9", ("fd00::9", 0, 0)]
    assert Inviter(tmp_path, "127.0.0.1", 80).invitation().addresses == ("127.0.0.1:80",)
    assert Inviter(tmp_path, "::", 80).invitation().address == "[fd00::9]:80"


def test_it_follows_the_network_the_hosts_choice_and_a_reset(tmp_path, network, monkeypatch):
    monkeypatch.setattr(invitation, "LOOK_AGAIN_S", 0.01)
    inviter, told = Inviter(tmp_path, "0.0.0.0", 80), queue.Queue()

    def comes(name, value):
        assert any(getattr(told.get(timeout=10), name) == value for _ in range(1000))

    with inviter.following(told.put):
        comes("address", "box.local:80")
        network |= {"eth0": ["192.168.1.9"], "wlan0": ["10.42.0.1"]}
        comes("address", "10.42.0.1:80")
        inviter.choose("192.168.1.9:80")
        comes("address", "192.168.1.9:80")
        assert Inviter(tmp_path, "0.0.0.0", 80).invitation().address == "192.168.1.9:80"
        network["eth0"] = []
        comes("address", "10.42.0.1:80")
        invitation.save_access(tmp_path, fresh := invitation.new_access())
        comes("key", fresh.key)


def test_the_panel_and_the_pages_show_a_new_address_at_once(parts):
    room, chosen = Room(parts), []
    room.web.choose_address = chosen.append
    room.web.invite(INVITATION._replace(address="10.0.0.7:80", addresses=("10.0.0.7:80", "b:80")))
    page = room.host("address", address="b:80")
    room.host("address", address="elsewhere:80")
    assert "10.0.0.7:80/seat" in room.reads()
    assert room.posts["tv"][-1]["join"]["url"] == "http://10.0.0.7:80/seat"
    assert (page["addresses"], chosen) == (["10.0.0.7:80", "b:80"], ["b:80"])


def test_the_secrets_outlast_a_restart_and_only_their_owner_can_read_them(tmp_path):
    first, second = (Inviter(tmp_path, "127.0.0.1", 80).invitation() for _ in range(2))
    assert first == second
    assert (tmp_path / invitation.FILE).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("text", [b"", b"\xff{", b'{"pin": "", "code": "BCDF", "key": ""}'])
def test_a_damaged_file_gives_new_secrets_and_says_so(tmp_path, caplog, text):
    (tmp_path / invitation.FILE).write_bytes(text)
    pin = Inviter(tmp_path, "127.0.0.1", 80).invitation().pin
    assert (len(pin), invitation.read_access(tmp_path).pin) == (6, pin)
    assert "is damaged, so the PIN and the join code are new" in caplog.text


def test_with_no_folder_to_keep_them_in_they_last_for_the_run(tmp_path, caplog):
    (tmp_path / "file").touch()
    inviter = Inviter(tmp_path / "file" / "data", "127.0.0.1", 80)
    assert inviter.invitation() == inviter.invitation()
    assert "last only until the box stops" in caplog.text


def test_guests_are_sent_to_the_hotspot_while_it_is_up(tmp_path, network, monkeypatch):
    (tmp_path / "hotspot").write_text('name = "Quiz"\npassword = "12345678"\n')
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    inviter = Inviter(tmp_path, "0.0.0.0", 80)
    network["wlan1"] = ["192.168.1.9"]
    assert inviter.invitation().hotspot is None
    network["wlan0"] = ["10.42.0.1"]
    assert inviter.invitation().address == "10.42.0.1:80"
    assert inviter.invitation().hotspot == ("Quiz", "12345678")
    inviter.choose("192.168.1.9:80")
    assert inviter.invitation().hotspot is None
