"""Start-up, memory and idle time of the real command, each in a process of its own."""

import compileall
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import buzzbox
import buzzbox_engines
from tests.benchmarks.figures import Figure, ratio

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


def peak_mb(code, *arguments):
    # Not from getrusage, which would count the memory of this process as it was at the fork.
    report = "\nprint([line for line in open('/proc/self/status') if 'VmHWM' in line][0])"
    with start(code + report, *arguments) as process:
        return int(process.stdout.read().split()[-2]) / 1024


def processor_s(process):
    tasks = f"/proc/{process.pid}/task"
    return (
        sum(int((task / "schedstat").read_text().split()[0]) for task in Path(tasks).iterdir())
        / 1e9
    )


def figures():
    for package in (buzzbox, buzzbox_engines):  # as pip has done for the baseline's libraries
        compileall.compile_dir(package.__path__[0], quiet=1)
    with TemporaryDirectory() as folder:
        write_box(folder)
        pairs = [
            (
                ms_to_first_output(folder, BOX),
                ms_to_first_output(folder, f"{IMPORTS}; print(flush=True)"),
            )
            for _ in range(11)
        ]
        yield ratio("start to the first frame", *map(median, zip(*pairs, strict=True)), "ms", 3)

        game = peak_mb(
            MAIN,
            "demo",
            "fiesen7",
            "--seats",
            "6",
            "--seed",
            "1",
        )
        yield ratio(
            "peak memory in a six-seat game", game, peak_mb(IMPORTS), "MB", 2, required=True
        )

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
