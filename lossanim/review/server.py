"""The preview's web server: one folder, on the loopback address."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from lossanim.problems import Problem

HOST = "127.0.0.1"


@contextmanager
def serving(
    folder: Path, port: int, page: Callable[[], str], status: Callable[[], object]
) -> Iterator[str]:
    """Serve from another thread, and yield the address. Port 0 is any free one."""

    def show_page(_: Request) -> Response:
        return HTMLResponse(page())

    def show_status(_: Request) -> Response:
        return JSONResponse(status())

    app = Starlette(
        routes=[
            Route("/", show_page),
            Route("/index.html", show_page),
            Route("/status", show_status),
            Mount("/", StaticFiles(directory=folder)),
        ],
        # Or else a web site could point a name of its own at this address, and read the lesson.
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])],
    )
    config = uvicorn.Config(
        app,
        headers=[("Cache-Control", "no-cache")],
        lifespan="off",
        log_config=None,
        log_level="critical",  # a browser drops video requests all the time
    )
    try:
        listener = socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        raise Problem(f"cannot serve on port {port}; choose another ({error})") from None
    server = uvicorn.Server(config)
    thread = Thread(target=server.run, args=([listener],), daemon=True)
    with listener:
        thread.start()
        try:
            yield f"http://{HOST}:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = server.force_exit = True  # a paused video holds a request open
            thread.join()
