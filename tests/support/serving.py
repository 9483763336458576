"""A real server on loopback, which can be restarted, can drop a request, and notes its replies."""

import json
import socket
import threading
import time

import uvicorn

from tricklab.app.web.server import create_app


class Server:
    def __init__(self):
        self.port = 0
        self.replies = []  # the route, the request and the reply, as text
        self.to_drop = 0  # so many of the next calls to the API are cut off
        self.start()

    def start(self):
        self._app = create_app("127.0.0.1", 2)
        config = uvicorn.Config(
            self._serve, interface="asgi3", log_level="critical", ws="none", timeout_graceful_shutdown=1
        )
        self._server = uvicorn.Server(config)
        listener = socket.create_server(("127.0.0.1", self.port))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = listener.getsockname()[1]
        self._thread = threading.Thread(target=self._server.run, args=([listener],))
        self._thread.start()
        while not self._server.started and self._thread.is_alive():
            time.sleep(0.01)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    def exchanges(self, *routes):
        return [(json.loads(asked), reply) for route, asked, reply in self.replies if route in routes]

    async def _serve(self, scope, receive, send):
        if not scope.get("path", "").startswith("/api/"):
            return await self._app(scope, receive, send)
        if self.to_drop:  # half a reply, after which the connection is closed
            self.to_drop -= 1
            return await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"9")]})
        asked, sent = [], []

        async def noting_receive():
            asked.append(message := await receive())
            return message

        async def noting_send(message):
            sent.append(message)
            await send(message)

        await self._app(scope, noting_receive, noting_send)
        texts = (
            b"".join(each.get("body", b"") for each in messages).decode(errors="replace") for messages in (asked, sent)
        )
        return self.replies.append((scope["path"].removeprefix("/api/"), *texts))
