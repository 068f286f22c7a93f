"""The real firmware under the real MicroPython, in real time, on a pty."""

import os
import random
import select
import signal
import subprocess
import time
import tty

from tests.firmware.real.tools import HERE, MICROPYTHON
from tests.firmware.simulated import BOARD_ID, FIRMWARE

PATIENCE_S = 20


class MicroPythonBoard:
    def __init__(self, board_id=BOARD_ID):
        self.board_id = board_id
        self._pins = 0

    def __enter__(self):
        # The host's end stays open here too, or the board's end would see a hang-up.
        self._board_end, self._host_end = os.openpty()
        tty.setraw(self._host_end)
        self.port = os.ttyname(self._host_end)
        self._power_up()
        return self

    def __exit__(self, *_):
        self._power_down()
        os.close(self._board_end)
        os.close(self._host_end)

    def set_keys(self, pins):
        self.play([(0, pins)])

    def play(self, changes):
        """Returns the time now. The first spacing counts from it, or from a change to come."""
        words = [time.monotonic_ns() // 1000]  # the clock behind the unix port's `ticks_us`
        for after_us, self._pins in changes:
            words += [after_us, self._pins]
        print(*words, file=self._keys, flush=True)
        return words[0]

    def reset(self):
        self._power_down()
        self._power_up()

    def interrupt(self):
        """Ctrl-C. Returns what the stand-in chip says of the state that it was left in."""
        self._process.send_signal(signal.SIGINT)
        return self._report()

    def _power_up(self):
        keys_in, keys_out = os.pipe()
        arguments = [self.board_id, random.SystemRandom().getrandbits(24), self._pins, keys_in]
        self._process = subprocess.Popen(
            [MICROPYTHON, "-X", "heapsize=16M", HERE / "on_unix.py", *map(str, arguments)],
            env={"MICROPYPATH": f"{FIRMWARE}:{HERE.parent}"},
            stdin=self._board_end,
            stdout=self._board_end,
            stderr=subprocess.PIPE,
            pass_fds=[keys_in],
            text=True,
        )
        os.close(keys_in)
        self._keys = os.fdopen(keys_out, "w")
        report = self._report()
        if report != "ready":
            self._process.kill()
            report += self._process.stderr.read()
            self.__exit__()
            raise RuntimeError(f"The firmware did not start: {report}")

    def _power_down(self):
        self._process.kill()
        self._process.wait()
        self._process.stderr.close()
        self._keys.close()

    def _report(self):
        if not select.select([self._process.stderr], [], [], PATIENCE_S)[0]:
            return "no answer"
        return self._process.stderr.readline().strip()
