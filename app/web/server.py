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
from . import api, forms, hands, pad, practice, requests
from .games import PAGES
from .guard import Guard, is_loopback
from .queues import BusyError, Job, Queue

MOST_BYTES = 16 * 1024
MOST_BYTES_OF_A_GAME = 256 * 1024  # for a request with a whole game or evening, or a rules file
MOST_CONNECTIONS = 200
MOST_QUEUED = 64
SECONDS_FOR_ADVICE = 30
SECONDS_FOR_LONG_WORK = 600
_SECONDS_TO_SEND = 10
_SECONDS_APART = 0.2
_STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_BUSY = "The server is busy. Try again in a moment."

Prepare = Callable[[object], requests.Work]


def create_app(host: str, threads: int | None = None) -> Starlette:
    questions = Queue(MOST_QUEUED, SECONDS_FOR_ADVICE, threads, _BUSY)
    long_work = Queue(MOST_QUEUED, SECONDS_FOR_LONG_WORK, threads, _BUSY)

    async def in_turn(prepare: Prepare, most: int, request: Request) -> Response:
        job = questions.add(await run_in_threadpool(prepare, await _body(request, most)))
        while not await job.is_done_within(_SECONDS_APART):
            if await request.is_disconnected():
                job.abandon()
                raise ClientDisconnect
        return JSONResponse(await job.result)

    async def with_progress(prepare: Prepare, most: int, request: Request) -> Response:
        job = long_work.add(await run_in_threadpool(prepare, await _body(request, most)))
        return StreamingResponse(_lines(job), media_type="application/x-ndjson")

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        questions.add(api.warm_up)
        yield
        questions.close()
        long_work.close()

    handlers: dict[str, Any] = {
        "rules": partial(_at_once, api.describe, MOST_BYTES),
        "step": partial(_at_once, hands.step, MOST_BYTES),
        "form": partial(_at_once, forms.form, MOST_BYTES_OF_A_GAME),
        "pad": partial(_at_once, pad.pad, MOST_BYTES_OF_A_GAME),
        "practice": partial(_at_once, practice.practice, MOST_BYTES_OF_A_GAME),
        **{route: partial(in_turn, partial(api.advice, route), MOST_BYTES) for route in ("bid", "nest", "play")},
        "chances": partial(in_turn, pad.chances, MOST_BYTES),
        "tutor": partial(in_turn, practice.tutor, MOST_BYTES_OF_A_GAME),
        "compare": partial(with_progress, api.comparison, MOST_BYTES),
        "review": partial(with_progress, practice.review, MOST_BYTES_OF_A_GAME),
    }
    files = {"/": _STATIC / "index.html"}
    files |= {f"/{path.name}": path for path in sorted(_STATIC.iterdir()) if path.suffix in (".css", ".js")}
    return Starlette(
        routes=[
            *(Route(path, _file(file)) for path, file in files.items()),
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


def _file(path: Path) -> Callable[[Request], Awaitable[Response]]:
    contents = path.read_bytes()
    games = "".join(f'<option value="{game}">{GAMES[game].title}</option>' for game in PAGES)
    contents = contents.replace(b"<!-- games -->", games.encode())

    async def send(_: Request) -> Response:
        return Response(contents, media_type=_MEDIA_TYPES[path.suffix])

    return send


async def _at_once(answer: Callable[[object], requests.Request], most: int, request: Request) -> Response:
    return JSONResponse(await run_in_threadpool(answer, await _body(request, most)))


async def _body(request: Request, most: int) -> object:
    body = b""
    try:
        async with asyncio.timeout(_SECONDS_TO_SEND):
            async for chunk in request.stream():
                if len(body := body + chunk) > most:
                    raise HTTPException(413, f"The request is too large: the limit is {most // 1024} KiB.")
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
