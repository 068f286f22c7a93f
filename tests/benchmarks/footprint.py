"""Start-up, memory and idle time of the real command, each in a process of its own."""

import compileall
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import buzzbox
import buzzbox_engines
from buzzbox.textfiles import MB
from tests.benchmarks.figures import Figure, medians, ratio

IMPORTS = "import gpiozero, luma.oled.device"
MAIN = "from buzzbox.cli.main import main; main()"
IDLE_S = 10

# The real command on the three-key preset. Only the pins and the bus are stand-ins.
BOX = """
import os, sys, smbus2
from gpiozero.pins import mock, native
native.NativeFactory = lambda: mock.MockFactory(pin_class=mock.MockPWMPin)
class Bus:
    def __init__(self, number): self.told = False
    def write_i2c_block_data(self, *_): pass
    def read_byte_data(self, *_): return 0
    def close(self): pass
    def i2c_rdwr(self, message):
        if not self.told and any(bytes(message)[1:]):
            self.told = os.write(1, b"!")
smbus2.SMBus = Bus
from buzzbox.cli.main import main
main()
"""


def start(code, *arguments, folder=None):
    command = [sys.executable, "-c", code, *(["--data", "data"] if folder else []), *arguments]
    return subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def write_box(folder):
    start(MAIN, "init", "--preset", "three-key", folder=folder).communicate()
    with Path(folder, "box.toml").open("a") as box:
        box.write('[input]\ndriver = "gpiozero"\npin_factory = "native"\n')


def ms_to_first_output(folder, *command):
    started = time.perf_counter()
    with start(*command, folder=folder) as process:
        assert process.stdout.read(1)
        took = time.perf_counter() - started
        process.kill()
    return took * 1000


def mb_of(field, text):
    """Reads a size from the text of a file in /proc."""
    return int(re.search(rf"^{field}:\s+(\d+) kB", text, re.MULTILINE)[1]) * 1024 / MB


def peak_mb(code, *arguments):
    # Not from getrusage, which would count the memory of this process as it was at the fork.
    report = "\nimport sys; print(open('/proc/self/status').read(), file=sys.stderr)"
    command = [sys.executable, "-c", code + report, *arguments]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 0, done.stderr
    return mb_of("VmHWM", done.stderr)


def processor_s(process):
    tasks = f"/proc/{process.pid}/task"
    return (
        sum(int((task / "schedstat").read_text().split()[0]) for task in Path(tasks).iterdir())
        / 1e9
    )


def compile_buzzbox():
    """Does for Buzzbox what pip has done for the baseline's libraries."""
    for package in (buzzbox, buzzbox_engines):
        compileall.compile_dir(package.__path__[0], quiet=1)


def headline():
    compile_buzzbox()
    with TemporaryDirectory() as folder:
        write_box(folder)
        codes = (BOX, f"{IMPORTS}; print(flush=True)")
        ms_to_first_output(folder, BOX)  # the first start of all makes the data folder
        starts_ms = medians(lambda: [ms_to_first_output(folder, code) for code in codes])
    yield ratio("start to the first frame", *starts_ms, "ms", 2.5)

    game = ("demo", "fiesen7", "--seats", "6", "--seed", "1")
    peaks_mb = medians(lambda: (peak_mb(MAIN, *game), peak_mb(IMPORTS)))
    yield ratio("peak memory in a six-seat game", *peaks_mb, "MB", 1.8, required=True)


def figures():
    yield from headline()
    with TemporaryDirectory() as folder:
        write_box(folder)
        with start(BOX, folder=folder) as process:
            process.stdout.read(7)
            time.sleep(1)
            before_s = processor_s(process)
            time.sleep(IDLE_S)
            share = (processor_s(process) - before_s) / IDLE_S
            process.kill()
        yield Figure(
            "processor use in an idle lobby", f"{share:.3%}", "one core", "", "< 1%", share < 0.01
        )
