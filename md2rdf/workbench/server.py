"""Binds the socket, holds the store, and runs the app."""

import ipaddress
import socket
from collections.abc import Iterable
from typing import Self

from md2rdf.core.errors import UsageError, cause, missing_extra
from md2rdf.sparql.store import Store

try:
    import uvicorn

    from md2rdf.workbench.app import create_app
    from md2rdf.workbench.isolation import page_workers
    from md2rdf.workbench.requests import ServerSettings
except ImportError as error:
    raise missing_extra("serve", "md2rdf serve") from error


class _HangingUp(uvicorn.Server):
    """Hangs up on its clients when it stops, which ends the work that they wait for."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


class Server:
    def __init__(
        self,
        host: str,
        port: int,
        store: str | None,
        names: Iterable[str],
        allow_fetch: bool,
        query_timeout: float,
        ignore_robots: bool = False,
    ) -> None:
        # Held for as long as we serve, so that no load changes the store under a query.
        self._store = Store(store, read_only=True) if store else None
        try:
            self._socket = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            raise UsageError(f"cannot listen on {host} port {port}: {cause(error)}; try another --port") from error
        address, port = self._socket.getsockname()[:2]
        bound = ipaddress.ip_address(address)
        shown = "127.0.0.1" if bound.is_unspecified else f"[{bound}]" if bound.version == 6 else bound
        self.url = f"http://{shown}:{port}/"
        own_names = [host] if bound.is_loopback else [host, socket.gethostname()]
        known = frozenset(name.lower() for name in (*own_names, *names))
        self.settings = ServerSettings(store, bound.is_loopback, known, allow_fetch, query_timeout, ignore_robots)

    def run(self) -> None:
        config = uvicorn.Config(
            create_app(self.settings),
            log_level="warning",
            server_header=False,
            proxy_headers=False,
        )
        page_workers.add()
        _HangingUp(config).run(sockets=[self._socket])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._socket.close()
        if self._store:
            self._store.close()
