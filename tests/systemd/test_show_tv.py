import socket
import sys

import pytest

from systemd.show_tv import has_a_connection, hdmi_sound_card, port_in


def test_the_screen_follows_the_owners_port():
    flags = ("", "--lang ja --port 9000", "--port=9001 --plugin x.py")
    assert [port_in(each) for each in flags] == [8080, 9000, 9001]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_page_counts_as_working_only_while_it_is_connected():
    with socket.create_server(("127.0.0.1", 0)) as box:
        port = box.getsockname()[1]
        with socket.create_connection(("127.0.0.1", port)):
            assert has_a_connection(port)
        assert not has_a_connection(port)


def test_the_sound_goes_to_the_port_that_has_the_tv(tmp_path):
    assert hdmi_sound_card(tmp_path) is None
    for port, state in (1, "disconnected"), (2, "connected"):
        (connector := tmp_path / f"sys/class/drm/card1-HDMI-A-{port}").mkdir(parents=True)
        (connector / "status").write_text(f"{state}\n")
        (tmp_path / f"proc/asound/vc4hdmi{port - 1}").mkdir(parents=True)
    assert hdmi_sound_card(tmp_path) == "vc4hdmi1"
