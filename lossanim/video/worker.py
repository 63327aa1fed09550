"""A worker process: runs the calls that arrive on standard input, until that closes."""

import gc
import os
import pickle
import pkgutil
import traceback
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from lossanim.problems import Problem


def main() -> None:
    calls = SimpleQueue[bytes]()
    Thread(target=_listen, args=[calls], daemon=True).start()
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a scene prints must not get among the replies

    def reply(kind: str, value: object) -> None:
        replies.write(pickle.dumps((kind, value)))
        replies.flush()

    gc.disable()  # importing Manim makes no garbage, only work for the collector
    pkgutil.resolve_name("lossanim.video.draw")
    gc.freeze()
    gc.enable()
    with suppress(BrokenPipeError):  # the parent has gone
        while True:
            name, arguments, reports = pickle.loads(calls.get())
            extra = [lambda value: reply("progress", value)] * reports
            try:
                reply("result", pkgutil.resolve_name(name)(*arguments, *extra))
            except (Problem, OSError) as problem:
                reply("error", problem)
            except Exception:
                reply("error", RuntimeError(f"in a worker:\n{traceback.format_exc()}"))
            gc.collect()  # a scene's pixels sit in a reference cycle
    os._exit(0)


def _listen(calls: SimpleQueue[bytes]) -> None:
    """Ends the process as soon as its parent has gone, even in the middle of a scene."""
    # Not `sys.stdin`, whose lock would be held against a Python that is shutting down.
    with suppress(EOFError, pickle.UnpicklingError), os.fdopen(os.dup(0), "rb") as pipe:
        while True:
            calls.put(pickle.load(pipe))
    os._exit(0)


if __name__ == "__main__":
    main()
