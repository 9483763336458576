"""Keep other sites out: a page elsewhere must not reach this server through its visitor's browser."""

import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SAFETY = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def address_in(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    return host == "localhost" or bool((address := address_in(host)) and address.is_loopback)


class Guard:
    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._is_open = not is_loopback(host)
        machine = socket.gethostname().lower()
        self._names = {host.lower(), machine, f"{machine.split('.')[0]}.local"} if self._is_open else set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SAFETY)
            await send(message)

        refusal = self._refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (JSONResponse({"error": refusal}, 403) if refusal else self._app)(scope, receive, send_safely)

    def _refusal(self, headers: Headers) -> str | None:
        """Another site's name can be pointed at this machine, but an address given in numbers is what it says."""
        host = headers.get("host", "").lower()
        try:
            name = "" if "@" in host else urlsplit(f"//{host}").hostname or ""
        except ValueError:
            name = ""
        if not (is_loopback(name) or name in self._names or (self._is_open and address_in(name))):
            return "The Host header does not name this server. Use the address that `tricklab serve` printed."
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "The Origin header is another site's. Only tricklab's own page may call this server."
        return None
