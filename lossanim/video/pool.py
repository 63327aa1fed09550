"""Worker processes that keep Manim loaded.

They are plain child processes, not `multiprocessing` ones: a script that calls the API needs no
`__main__` guard, and a worker whose parent is killed sees its pipe close and ends.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Lock
from typing import Any

from lossanim.problems import Problem

Process = subprocess.Popen[bytes]
_MOST_WORKERS = 256


class Pool:
    def __init__(self, size: int | None = None) -> None:
        """By default, one worker for each core. None starts until it is needed."""
        if size is not None and not 1 <= size <= _MOST_WORKERS:
            raise Problem(f"jobs must be from 1 to {_MOST_WORKERS}")
        self.size = size or _cores()
        self._threads = ThreadPoolExecutor(self.size)
        self._all: list[Process] = []
        self._idle: list[Process] = []
        self._lock, self._closed = Lock(), False

    def warm(self, count: int) -> None:
        """Have `count` workers load Manim now, while there is other work to do."""
        with self._lock:
            self._idle += [self._start() for _ in range(min(count, self.size) - len(self._all))]

    def submit(
        self, function: str, *arguments: object, progress: Callable[[Any], None] | None = None
    ) -> Future[Any]:
        """Call "module:function" in a worker. With `progress`, it gets that as a last argument."""
        return self._threads.submit(self._call, function, arguments, progress)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._all:
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._all:
            _reap(process)

    def _call(
        self, function: str, arguments: tuple[object, ...], progress: Callable[[Any], None] | None
    ) -> Any:
        with self._lock:
            process = self._idle.pop(0) if self._idle else self._start()
        assert process.stdin and process.stdout
        try:
            call = pickle.dumps((function, arguments, progress is not None))
            pickle.dump(call, process.stdin)  # as bytes, which the worker reads with no imports
            process.stdin.flush()
            while (reply := pickle.load(process.stdout))[0] == "progress" and progress:
                progress(reply[1])
        except (EOFError, OSError, pickle.UnpicklingError):
            with self._lock:
                self._all.remove(process)
            message = "a drawing process ended unexpectedly; if memory ran out, lower --jobs"
            raise Problem(f"{message} (status {_reap(process)})") from None
        with self._lock:
            self._idle.append(process)
        if reply[0] == "error":
            raise reply[1]
        return reply[1]

    def _start(self) -> Process:
        if self._closed:
            raise Problem("the render was stopped")
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "lossanim.video.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            cwd=os.path.dirname(__file__),  # noqa: PTH120 (away from any manim.cfg of the author's)
            start_new_session=True,  # Ctrl-C is for the parent, even while Python starts up
        )
        self._all.append(process)
        return process


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _reap(process: Process) -> int:
    process.kill()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()
    return process.wait()
