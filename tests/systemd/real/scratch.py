"""A folder that looks like fresh Raspberry Pi OS, as far as the installer looks."""

import os
import shlex
import subprocess
from pathlib import Path

PROJECT = Path(__file__).parents[3]
SHIPPED = PROJECT / "systemd"
OWNER = 1000
CONFIG_TXT = "#dtparam=i2c_arm=on\ndtparam=audio=on\n\n[cm4]\notg_mode=1\n"
FRESH = {
    "boot/firmware/config.txt": CONFIG_TXT,
    "etc/os-release": 'ID=debian\nVERSION_ID="12"\n',
    "etc/passwd": f"root:x:0:0::/root:/bin/sh\nann:x:{OWNER}:{OWNER}::/home/ann:/bin/sh\n",
    "etc/group": f"root:x:0:\ndialout:x:20:ann\ngpio:x:997:ann\nann:x:{OWNER}:\n",
    "var/lib/dpkg/status": "",
    "stand-ins/state": "inactive\n",
    "stand-ins/calls": "",
}
_NOTE = '#!/bin/sh\ncd "$(dirname "$0")"\necho "${0##*/} $*" >>calls\n'
STAND_INS = {
    "udevadm": "",
    "raspi-config": "",
    "nmcli": "cat connections",
    "apt-get": """
case "$*" in *--no-install-recommends*)
    for name in $(echo "$*" | sed 's/.*--no-install-recommends//'); do
        printf 'Package: %s\\nStatus: install ok installed\\nVersion: 1\\n' "$name"
        printf 'Architecture: all\\nMaintainer: x\\nDescription: x\\n\\n'
    done >>../var/lib/dpkg/status
esac
""",
    # A test may leave a script in `on-start`: it is the service, for a start that is waited for.
    "systemctl": """
case "$1 $2" in
    is-active*) cat state; grep -qx active state ;;
    stop*) echo inactive >state ;;
    "start --no-block") echo active >state ;;
    start*) [ ! -f on-start ] || . ./on-start; echo active >state ;;
esac
""",
}


def run(*command, **how):
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **how)


class Pi:
    def __init__(self, root):
        self.root = root
        self.current = root / "opt/buzzbox/current"
        self.box = root / "etc/buzzbox/box.toml"
        self.data = root / "var/lib/buzzbox"
        self.config_txt = root / "boot/firmware/config.txt"
        self.unit = root / "etc/systemd/system/buzzbox.service"
        self.home = root / "home/ann"

    def flash(self):
        for name, text in FRESH.items():
            self.write(name, text)
        for name, script in STAND_INS.items():
            self.write(f"stand-ins/{name}", _NOTE + script).chmod(0o755)
        self.home.mkdir(0o700, parents=True)
        os.chown(self.home, OWNER, OWNER)
        return self

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def read(self, name):
        return (self.root / name).read_text()

    def install(self, *flags, using=None, status=0):
        """With the installed copy of the installer, unless told otherwise."""
        script = (using or self.current / "systemd") / "install.sh"
        done = run(script, "--root", self.root, *flags, umask=0o077)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def calls(self):
        """Since the last time that this was asked."""
        calls = self.read("stand-ins/calls").splitlines()
        self.write("stand-ins/calls", "")
        return calls

    def is_running(self):
        return self.read("stand-ins/state") == "active\n"

    def is_enabled(self, unit="buzzbox"):
        return run("systemctl", "--root", self.root, "is-enabled", unit).stdout == "enabled\n"

    def id_of(self, name, table="passwd"):
        rows = (line.split(":") for line in self.read(f"etc/{table}").splitlines())
        return next((int(row[2]) for row in rows if row[0] == name), None)

    def contents(self):
        """Every file and link, but of a release only its name."""
        found = {}
        for folder, folders, names in os.walk(self.root):
            if folder == str(self.root):
                folders.remove("stand-ins")
            if folder == str(self.current.parent):
                names, folders[:] = names + folders, []
            for path in (Path(folder, name) for name in names):
                status = path.lstat()
                inside = path.readlink() if path.is_symlink() else None
                inside = inside or (path.is_file() and path.read_bytes())
                found[str(path.relative_to(self.root))] = (inside, status.st_mode, status.st_uid)
        return found

    def setting(self, name):
        """The words of a setting in the installed unit."""
        lines = self.unit.read_text().splitlines()
        values = (line.partition("=")[2] for line in lines if line.startswith(f"{name}="))
        return [word for value in values for word in shlex.split(value)]

    def as_the_service(self):
        """The arguments for `subprocess` that make the start that the unit describes."""
        environment = dict(pair.split("=") for pair in self.setting("Environment"))
        for line in self.read(self.setting("EnvironmentFile")[0].lstrip("-/")).splitlines():
            if line and not line.startswith("#"):
                environment.update([line.split("=", 1)])
        words = []
        for word in self.setting("ExecStart"):
            word = f"{self.root}{word}" if word.startswith("/") else word
            words += environment[word[1:]].split() if word.startswith("$") else [word]
        folder = self.root / "run" / self.setting("RuntimeDirectory")[0]
        assert self.setting("WorkingDirectory") == [f"/run/{folder.name}"]
        folder.mkdir(parents=True, exist_ok=True)
        os.chown(folder, user := self.id_of(*self.setting("User")), -1)
        return {
            "args": words,
            "env": environment,
            "cwd": folder,
            "user": user,
            "group": self.id_of(*self.setting("Group"), "group"),
            "extra_groups": [self.id_of(g, "group") for g in self.setting("SupplementaryGroups")],
            "umask": int(self.setting("UMask")[0], 8),
            "stdin": subprocess.DEVNULL,
            "text": True,
        }
