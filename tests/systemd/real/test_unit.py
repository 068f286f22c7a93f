"""The shipped files, read by the programs that read them on a Pi."""

import json
import re
import shutil
from pathlib import Path

import pytest

from buzzbox.setup.checks import LAMP_RULE
from tests.systemd.real.scratch import PROJECT, SHIPPED, run

MOST_EXPOSURE = 2.5
ACTIONS = Path("/usr/share/polkit-1/actions")


@pytest.mark.parametrize("network", [False, True])
def test_the_exposure_is_low(tmp_path, network):
    unit = shutil.copy(SHIPPED / "buzzbox.service", tmp_path)
    if network:
        (tmp_path / "buzzbox.service.d").mkdir()
        shutil.copy(SHIPPED / "network.conf", tmp_path / "buzzbox.service.d")
    report = run("systemd-analyze", "security", "--offline=true", unit).stdout
    assert float(re.search(r"Overall exposure level .*: ([\d.]+)", report)[1]) <= MOST_EXPOSURE
    assert ("Service may allocate Internet sockets" in report) == network


def test_shellcheck_has_no_complaint():
    done = run("shellcheck", *SHIPPED.glob("*.sh"), *PROJECT.glob("hw_tests/service/*.sh"))
    assert (done.returncode, done.stdout) == (0, "")


def test_the_lamp_rule_is_the_one_that_doctor_asks_for():
    assert LAMP_RULE.split("`")[1] in (SHIPPED / "udev.rules").read_text().splitlines()


def allowed_to(user, tmp_path):
    """Of every action that systemd has. Duktape is polkit's own JavaScript engine."""
    policies = "".join(path.read_text() for path in ACTIONS.glob("org.freedesktop.*"))
    actions = re.findall(r'<action id="([^"]+)"', policies)
    script = tmp_path / "ask.js"
    script.write_text(
        "var rule, polkit = {Result: {YES: 'yes'}, addRule: function (f) { rule = f; }};"
        + f"\n{(SHIPPED / 'polkit.rules').read_text()}{json.dumps(actions)}"
        + f".forEach(function (id) {{ if (rule({{id: id}}, {{user: '{user}'}})) print(id); }});"
    )
    return set(run("duk", script, check=True).stdout.replace("org.freedesktop.", "").split())


def test_only_the_service_may_switch_off_and_set_the_date_and_it_may_do_no_more(tmp_path):
    assert allowed_to("buzzbox", tmp_path) == {
        "login1.power-off",
        "login1.power-off-multiple-sessions",
        "timedate1.set-ntp",
        "timedate1.set-time",
    }
    assert allowed_to("ann", tmp_path) == set()


def test_the_wait_grows_while_starts_fail_and_goes_after_a_healthy_run(tmp_path):
    (tmp_path / "sleep").write_text('#!/bin/sh\necho "$1"\n')
    (tmp_path / "sleep").chmod(0o755)

    def wait_s():
        environment = {"PATH": str(tmp_path), "RUNTIME_DIRECTORY": str(tmp_path)}
        return int(run(SHIPPED / "back-off.sh", env=environment).stdout)

    assert [wait_s() for _ in range(7)] == [0, 1, 3, 7, 15, 30, 30]
    started_s = int((tmp_path / "back-off").read_text().split()[0])
    (tmp_path / "back-off").write_text(f"{started_s - 3600} 30\n")
    assert [wait_s(), wait_s()] == [0, 1]
