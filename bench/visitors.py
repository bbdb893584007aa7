"""A light HTTP client for loading a server on loopback, which shares its processors."""

import asyncio
import json
import socket
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from timing import Failure


async def all_from(connection: socket.socket) -> bytes:
    """Until it closes. asyncio's streams would cost nearly as much as the server's own work."""
    loop = asyncio.get_running_loop()
    ended = loop.create_future()
    pieces = []

    def take() -> None:
        with suppress(BlockingIOError):
            with suppress(ConnectionError):
                while piece := connection.recv(1 << 16, socket.MSG_DONTWAIT):
                    pieces.append(piece)
            if not ended.done():
                ended.set_result(None)

    loop.add_reader(connection.fileno(), take)
    try:
        await ended
    finally:
        loop.remove_reader(connection.fileno())
    return b"".join(pieces)


@dataclass(frozen=True)
class Visitor:
    port: int
    token: str

    def send(self, method: str, path: str, body: bytes = b"") -> socket.socket:
        """On loopback the kernel takes a connection and a small request without waiting."""
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Length: {len(body)}\r\n"
            "Content-Type: application/"
            f"{'json' if path.startswith('/api/') else 'x-www-form-urlencoded'}\r\n\r\n"
        )
        connection = socket.socket()
        connection.connect(("127.0.0.1", self.port))
        connection.sendall(head.encode() + body)
        return connection

    async def ask(self, method: str, path: str, body: bytes = b"", status: int = 200) -> bytes:
        """On a new connection. Any other status is a failure."""
        with self.send(method, path, body) as connection:
            head, _, content = (await all_from(connection)).partition(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 %d " % status):
            raise Failure(f"{method} {path}: {head[:40]!r} {content[-300:]!r}")
        return content

    async def read(self, path: str) -> Any:
        return json.loads(await self.ask("GET", f"/api/v1{path}"))

    async def submit(self, source: str) -> int:
        body = json.dumps({"problem": "maze", "filename": "main.cpp", "source": source})
        reply = await self.ask("POST", "/api/v1/submissions", body.encode(), 202)
        return int(json.loads(reply)["id"])

    async def changed_submissions(self) -> AsyncIterator[int]:
        """Holds a live connection. It is a failure if the server ends it."""
        reader, writer = await asyncio.open_connection(sock=self.send("GET", "/api/v1/events"))
        try:
            while line := await reader.readline():
                if line == b"event: submission\n":
                    yield json.loads((await reader.readline()).removeprefix(b"data: "))["id"]
            raise Failure("a live connection was closed")
        finally:
            writer.close()
