"""A reverse proxy like one in production: it ends TLS and serves the game under a sub-path."""

import asyncio
import shutil
import ssl
import subprocess
import threading
from concurrent.futures import Future
from contextlib import contextmanager, suppress

import pytest


def self_signed_context(folder):
    if not shutil.which("openssl"):
        pytest.skip("no openssl to make a certificate with: run `apt-get install openssl`")
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out cert"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert", folder / "key")
    return context


async def relay(reader, writer, rewrite=lambda data: data):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(rewrite(data))
    writer.close()


@contextmanager
def tls_proxy(port, prefix, folder):
    """Yields the address at which the server on `port` appears, without a final slash."""
    context = self_signed_context(folder)
    started = Future()

    def strip_prefix(data):
        return data.replace(f"GET {prefix}/".encode(), b"GET /")

    async def connect(from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(
            relay(from_browser, to_server, strip_prefix), relay(from_server, to_browser)
        )

    async def run():
        listener = await asyncio.start_server(connect, "127.0.0.1", 0, ssl=context)
        stop = Future()
        started.set_result((listener.sockets[0].getsockname()[1], stop))
        await asyncio.wrap_future(stop)
        listener.close()

    # This thread's event loop is Playwright's.
    thread = threading.Thread(target=asyncio.run, args=[run()], daemon=True)
    thread.start()
    proxy_port, stop = started.result(timeout=20)
    try:
        yield f"https://127.0.0.1:{proxy_port}{prefix}"
    finally:
        stop.set_result(None)
        thread.join()
