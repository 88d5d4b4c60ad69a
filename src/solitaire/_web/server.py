"""The application on a socket."""

import os
import socket

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from solitaire import SolitaireError
from solitaire._web.app import create_app
from solitaire._web.site import Site

_MOST_REQUEST_BYTES = 1_000_000


class _BoundedProtocol(HttpToolsProtocol):
    """httptools is far quicker than uvicorn's other parser, but would keep headers without end."""

    _request_bytes = 0

    def data_received(self, data: bytes) -> None:
        self._request_bytes += len(data)
        if self._request_bytes > _MOST_REQUEST_BYTES:
            self.transport.close()
        else:
            super().data_received(data)

    def on_message_complete(self) -> None:
        self._request_bytes = 0
        super().on_message_complete()


def listen(host: str, port: int) -> socket.socket:
    """Bound here and not by uvicorn, so that a busy port is a plain error."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(
            host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP
        )[0]
        bound = socket.create_server(address, family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number).lower() if number > 0 else "no such host"
        raise SolitaireError(f"cannot listen on {host}, port {port}: {cause}") from None
    # asyncio turns off Nagle's algorithm, and its 40 ms stalls, only if the socket names TCP.
    return socket.socket(family, kind, protocol, bound.detach())


def create_server(site: Site) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            create_app(site),
            http=_BoundedProtocol,
            ws="none",
            lifespan="off",
            log_level="warning",
            access_log=False,
            server_header=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=5,
        )
    )
