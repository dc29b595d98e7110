"""Running the application with uvicorn, for `eventcore web`."""

import asyncio
import gc
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import closing, redirect_stdout, suppress
from pathlib import Path

import uvicorn

from eventcore import InputError
from eventcore.cli import printable
from eventcore_web import event_loop, network
from eventcore_web.app import App

_STOP_SECONDS = 3
"""How long a stopping server waits for requests, such as an upload from a phone that is gone."""


class Server(uvicorn.Server):
    """uvicorn, set up to log no address and to stop without waiting for open pages."""

    def __init__(self, app: App) -> None:
        self._app = app
        # The access log would hold the links.
        config = uvicorn.Config(
            app,
            access_log=False,
            log_level="warning",
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=_STOP_SECONDS,
        )
        super().__init__(config)

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        with asyncio.Runner(loop_factory=event_loop.new) as runner:
            runner.run(self.serve(sockets))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._app.end_streams()
        await super().shutdown(sockets)


def serve(
    data: Path,
    game: str | None,
    plugins: Sequence[str],
    *,
    host: str,
    port: int,
    address: str | None,
    open_browser: bool,
) -> None:
    """Print the referee's link, and serve until Ctrl-C."""
    if not host.strip():
        raise InputError("--host is empty. To listen on every address, give 0.0.0.0.")
    with _bind(host, port) as listener:
        port = listener.getsockname()[1]
        address = address or network.address_for_phones(host, port)
        with redirect_stdout(sys.stderr):  # The link is the first line, whatever a plugin prints.
            app = App(data, game=game, plugins=plugins, hosts=[host], address=address, reload=True)
        with closing(app), suppress(KeyboardInterrupt):
            listener.listen()
            link = network.address_here(host, port) + app.referee_path
            print(f"The referee's link: {link}")
            print(printable(network.advice(address)))
            print(printable(f"Campaigns are kept in {data}. Ctrl-C stops the server."), flush=True)
            if open_browser:
                # A browser in the terminal would not return until it has the page.
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
            gc.freeze()  # The games and libraries stay, so collections need not look at them.
            Server(app).run([listener])


def _bind(host: str, port: int) -> socket.socket:
    # With the protocol named, asyncio sends small responses at once instead of gathering them.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    # On Windows this option would let two servers share the port, and a restart needs none.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
    try:
        listener.bind((host, port))
    except (OSError, TypeError) as error:
        listener.close()
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error}. Try another --port or --host."
        ) from error
    return listener
