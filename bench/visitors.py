"""A light HTTP client for loading a server on loopback, which shares its processors."""

import asyncio
import json
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from timing import Failure


@dataclass(frozen=True)
class Visitor:
    port: int
    token: str

    async def _open(
        self, method: str, path: str, body: bytes = b""
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Length: {len(body)}\r\n"
            "Content-Type: application/"
            f"{'json' if path.startswith('/api/') else 'x-www-form-urlencoded'}\r\n\r\n"
        )
        writer.write(head.encode() + body)
        return reader, writer

    async def ask(self, method: str, path: str, body: bytes = b"", status: int = 200) -> bytes:
        """On a new connection. Any other status is a failure."""
        reader, writer = await self._open(method, path, body)
        head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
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
        reader, writer = await self._open("GET", "/api/v1/events")
        try:
            while line := await reader.readline():
                if line == b"event: submission\n":
                    yield json.loads((await reader.readline()).removeprefix(b"data: "))["id"]
            raise Failure("a live connection was closed")
        finally:
            writer.close()
