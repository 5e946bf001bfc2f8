"""The least that a researcher would write: asyncio, one client, one line stored for each reply."""

import asyncio
import base64
import json
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

Send = Callable[[dict[str, Any]], Awaitable[str]]


def body(request: dict[str, Any]) -> dict[str, Any]:
    content = []
    for part in request["parts"]:
        if "file" in part:
            data = base64.b64encode(Path(part["file"]).read_bytes()).decode()
            content.append({"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{data}"}})
        else:
            content.append({"type": "text", "text": part["text"]})
    return {"model": "bench", "messages": [{"role": "user", "content": content}]}


async def run(send: Send, requests: list[dict[str, Any]], connections: int, out: Path) -> None:
    turn = asyncio.Semaphore(connections)
    with out.open("w") as replies:

        async def call(number: int) -> None:
            async with turn:
                print(json.dumps({"id": number, "reply": await send(body(requests[number]))}), file=replies)

        await asyncio.gather(*map(call, range(len(requests))))


async def main(client: str, url: str, workload: str, connections: str, out: str) -> None:
    requests = json.loads(Path(workload).read_text())
    if client == "openai":
        from openai import AsyncOpenAI

        sdk = AsyncOpenAI(base_url=url, api_key="none")

        async def through_sdk(fields: dict[str, Any]) -> str:
            return str((await sdk.chat.completions.create(**fields)).choices[0].message.content)

        await run(through_sdk, requests, int(connections), Path(out))
        return

    import aiohttp

    async with aiohttp.ClientSession() as session:

        async def by_hand(fields: dict[str, Any]) -> str:
            async with session.post(f"{url}/chat/completions", json=fields) as response:
                return str((await response.json())["choices"][0]["message"]["content"])

        await run(by_hand, requests, int(connections), Path(out))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
