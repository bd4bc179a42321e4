"""The local server: the page, and a JSON function for each thing that the page can ask."""

import socket
import sys
from collections.abc import Callable
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ..errors import InputError, RulesketchError
from . import rules, sketch
from .fields import Fields, Reply
from .guard import Guard
from .teaching import Teaching

type Handler = Callable[[Fields], Reply]

HOST = "127.0.0.1"
# These take less time than the way to a thread and back.
_QUICK = frozenset({"ping", "snap", "progress", "cancel"})
# The learner's thread gives way this often. At the default of 5 ms, the other views would lag.
_SWITCH_SECONDS = 0.0002


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = f"port {port} cannot be used ({error.strerror}); --port 0 picks a free one"
        raise InputError(cause) from None
    # Else a small reply waits 40 ms for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(listener: socket.socket, opening: Reply, teaching: Teaching | None) -> None:
    """Until the process is interrupted. `opening` is what a new tab starts with."""
    handlers: dict[str, Handler] = {
        "ping": lambda fields: {},
        "opening": lambda fields: opening,
        **sketch.HANDLERS,
        **rules.HANDLERS,
        **(teaching.handlers if teaching else {}),
    }
    sys.setswitchinterval(_SWITCH_SECONDS)
    config = uvicorn.Config(
        Guard(_application(handlers)),
        log_level="error",
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=0,
    )
    uvicorn.Server(config).run([listener])


def _application(handlers: dict[str, Handler]) -> Starlette:
    async def call(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in handlers:
            return JSONResponse({"error": "the studio has no such function"}, 404)
        try:
            fields = Fields.parse(await request.body())
            if name in _QUICK:
                return JSONResponse(handlers[name](fields))
            return JSONResponse(await run_in_threadpool(handlers[name], fields))
        except RulesketchError as error:
            return JSONResponse({"error": str(error)}, 400)
        except ClientDisconnect:
            return Response(status_code=400)

    page = StaticFiles(directory=Path(__file__).with_name("page"), html=True)
    return Starlette(routes=[Route("/api/{name}", call, methods=["POST"]), Mount("/", page)])
