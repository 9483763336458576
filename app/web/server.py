"""The routes, and the server that listens for them."""

import asyncio
import json
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from ...sims.errors import InputError
from ...sims.games import GAMES
from ...sims.storage.text import read_json
from ..messages import in_keys
from . import api
from .guard import Guard, is_loopback
from .queues import BusyError, Job, Queue
from .steps import PAGES

MOST_BYTES = 16 * 1024
MOST_CONNECTIONS = 200
MOST_QUEUED = 64
SECONDS_FOR_ADVICE = 30
SECONDS_TO_COMPARE = 180
_SECONDS_TO_SEND = 10
_SECONDS_APART = 0.2
_FILES = {"/": ("index.html", "text/html"), "/style.css": ("style.css", "text/css")}
_FILES |= {f"/{name}.js": (f"{name}.js", "text/javascript") for name in ("main", "draw", "link")}


def create_app(host: str, threads: int | None = None) -> Starlette:
    questions = Queue(MOST_QUEUED, SECONDS_FOR_ADVICE, threads, "The server is busy. Try again in a moment.")
    comparisons = Queue(1, SECONDS_TO_COMPARE, threads, "The server is busy with another comparison. Try again soon.")

    async def advise(route: str, request: Request) -> Response:
        job = questions.add(await run_in_threadpool(api.advice, route, await _body(request)))
        while not await job.is_done_within(_SECONDS_APART):
            if await request.is_disconnected():
                job.abandon()
                raise ClientDisconnect
        return JSONResponse(await job.result)

    async def compare(request: Request) -> Response:
        job = comparisons.add(await run_in_threadpool(api.comparison, await _body(request)))
        return StreamingResponse(_lines(job), media_type="application/x-ndjson")

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        questions.add(api.warm_up)
        yield
        questions.close()
        comparisons.close()

    calls = {route: partial(advise, route) for route in ("bid", "nest", "play")}
    handlers: dict[str, Any] = {
        "rules": _at_once(api.describe),
        "step": _at_once(api.step),
        "compare": compare,
        **calls,
    }
    return Starlette(
        routes=[
            *(Route(path, _file(*file)) for path, file in _FILES.items()),
            *(Route(f"/api/{name}", handler, methods=["POST"]) for name, handler in handlers.items()),
        ],
        middleware=[Middleware(Guard, host)],
        exception_handlers=dict.fromkeys((InputError, BusyError, HTTPException, ClientDisconnect, Exception), _refusal),
        lifespan=lifespan,
    )


def listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, ValueError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).split(" (while")[0].lower()
        raise InputError(f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host.") from None
    # Each connection inherits it. Without it, a reply's body waits some 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(host: str, port: int, threads: int | None) -> None:
    listener = listening(host, port)
    shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    print(f"tricklab is at http://{shown}:{listener.getsockname()[1]}/ until you press Ctrl-C.", flush=True)
    if not is_loopback(host):
        print("Anyone on your network can use it. On a phone, open this machine's address with that port.", flush=True)
    settings = uvicorn.Config(
        create_app(host, threads),
        log_level="error",
        limit_concurrency=MOST_CONNECTIONS,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
        ws="none",
    )
    uvicorn.Server(settings).run([listener])


def _file(name: str, kind: str) -> Callable[[Request], Awaitable[Response]]:
    contents = Path(__file__).with_name("static").joinpath(name).read_bytes()
    games = "".join(f'<option value="{game}">{GAMES[game].title}</option>' for game in PAGES)
    contents = contents.replace(b"<!-- games -->", games.encode())

    async def send(_: Request) -> Response:
        return Response(contents, media_type=kind)

    return send


def _at_once(answer: Callable[[object], api.Request]) -> Callable[[Request], Awaitable[Response]]:
    async def handle(request: Request) -> Response:
        return JSONResponse(await run_in_threadpool(answer, await _body(request)))

    return handle


async def _body(request: Request) -> object:
    body = b""
    try:
        async with asyncio.timeout(_SECONDS_TO_SEND):
            async for chunk in request.stream():
                if len(body := body + chunk) > MOST_BYTES:
                    raise HTTPException(413, f"The request is too large: the limit is {MOST_BYTES // 1024} KiB.")
    except TimeoutError:
        raise HTTPException(408, "The request took too long to arrive.") from None
    return read_json(body, "The request")


async def _lines(job: Job) -> AsyncIterator[str]:
    try:
        while not await job.is_done_within(_SECONDS_APART):
            yield json.dumps({"progress": job.share}) + "\n"
        yield json.dumps(await job.result) + "\n"
    except InputError as error:
        yield json.dumps({"error": in_keys(str(error))}) + "\n"
    finally:
        job.abandon()


def _refusal(_: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            status = error.status_code
            text = error.detail
            headers = error.headers
        case BusyError():
            status = 503
            text = str(error)
            headers = {"Retry-After": "2"}
        case InputError() | ClientDisconnect():
            status = 400
            text = in_keys(str(error))
            headers = None
        case _:
            status = 500
            text = "tricklab failed on this request. The server's terminal has the cause."
            headers = None
    return Response(json.dumps({"error": text}), status, headers, "application/json")
