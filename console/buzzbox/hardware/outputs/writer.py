"""One writer for each slow wire, so that drawing never delays a press."""

from collections.abc import Callable, Hashable
from threading import Condition, Thread

Job = Callable[[], None]


class Writer:
    """Keeps only the newest job for each target, and does the most urgent first.

    Until `start` is called it has no thread, and `flush` does the work: that is virtual time.
    """

    def __init__(self) -> None:
        self._jobs: dict[Hashable, tuple[int, Job]] = {}
        self._news = Condition()
        self._thread: Thread | None = None
        self._stopping = False

    def submit(self, target: Hashable, job: Job, *, rank: int = 0) -> None:
        with self._news:
            self._jobs[target] = (rank, job)
            self._news.notify()

    def flush(self) -> None:
        while job := self._take():
            job()

    def start(self, on_crash: Callable[[BaseException], object]) -> None:
        self._stopping = False
        self._thread = Thread(target=self._run, args=(on_crash,), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        with self._news:
            self._stopping = True
            self._jobs.clear()
            self._news.notify()
        if self._thread:
            self._thread.join(timeout=2)

    def _take(self) -> Job | None:
        with self._news:
            # Equal ranks go in the order in which they began to wait, so none is starved.
            target = min(self._jobs, key=lambda target: self._jobs[target][0], default=None)
            return self._jobs.pop(target)[1] if self._jobs else None

    def _run(self, on_crash: Callable[[BaseException], object]) -> None:
        try:
            while not self._stopping:
                self.flush()
                with self._news:
                    self._news.wait_for(lambda: self._jobs or self._stopping)
        except Exception as error:
            on_crash(error)
