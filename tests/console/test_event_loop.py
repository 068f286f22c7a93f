"""The box's own event loop: timers, files, other threads and signals."""

import os
import signal
import socket
import time
from contextlib import closing
from threading import Thread

import pytest

from buzzbox.hardware.event_loop import EventLoop


@pytest.fixture
def loop():
    with closing(EventLoop()) as loop:
        loop.call_later(10, lambda: pytest.fail("nothing woke the loop"))
        yield loop


def test_timers_run_in_the_order_of_their_times_and_none_is_early(loop):
    start_s, ran = time.monotonic(), []
    for name, after_s in ("c", 0.004), ("a", 0.002), ("b", 0.002):
        due_s = start_s + after_s
        loop.call_at(due_s, lambda n=name, due_s=due_s: ran.append((n, time.monotonic() >= due_s)))
    loop.call_at(start_s + 0.005, loop.stop)
    loop.run()
    assert ran == [("a", True), ("b", True), ("c", True)]


@pytest.mark.parametrize(("delay_s", "expected"), [(0, ["second"]), (None, [])])
def test_setting_the_alarm_replaces_the_last_one(loop, delay_s, expected):
    rang = []
    loop.set_alarm(0, lambda: rang.append("first"))
    loop.set_alarm(delay_s, lambda: rang.append("second"))
    loop.call_later(0.002, loop.stop)
    loop.run()
    assert rang == expected


def test_a_reader_that_another_has_just_removed_is_not_called(loop):
    one, other = socket.socketpair()
    called = []

    def read():
        called.append(True)
        loop.remove_reader(one.fileno())
        loop.remove_reader(other.fileno())
        loop.stop()

    with one, other:
        for end in one, other:
            end.send(b"!")
            loop.add_reader(end.fileno(), read)
        loop.run()
    assert called == [True]


def test_a_thread_may_call_more_often_than_the_doorbell_holds_and_after_the_end(loop):
    called = []

    def call():
        for number in range(2000):
            loop.call_soon_threadsafe(lambda number=number: called.append(number))

    thread = Thread(target=call)
    thread.start()
    thread.join()
    loop.call_soon(Thread(target=loop.call_soon_threadsafe, args=(loop.stop,)).start)
    loop.run()
    loop.close()
    call()
    assert called == [*range(2000)]


def test_a_signal_is_handled_until_the_loop_is_closed(loop):
    before = signal.getsignal(signal.SIGUSR1)
    loop.add_signal_handler(signal.SIGUSR1, loop.stop)
    loop.call_soon(lambda: os.kill(os.getpid(), signal.SIGUSR1))
    loop.run()
    loop.close()
    assert signal.getsignal(signal.SIGUSR1) is before


def test_what_a_callback_raises_ends_the_run(loop):
    loop.call_soon(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        loop.run()
