"""Times model calls in `rrbench run`, Inspect AI and a bare asyncio script, against one local server.

    pip install -r bench/calls/requirements.txt
    python bench/calls/compare.py PATH_TO_RRBENCH [cost|slow]

The peers send the very texts and pictures that rrbench sent, and read the pictures from files.
rrbench draws its own, and stores every call. The calls of the first table all show one recording,
as its queries do in a run; BenchmarkNinePictures in internal/model/provider times new pictures too.
"""

import base64
import hashlib
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from server import Server

HERE = Path(__file__).resolve().parent
PEERS: dict[str, list[object]] = {
    "Inspect AI": [HERE / "with_inspect.py"],
    "asyncio, OpenAI SDK": [HERE / "bare.py", "openai"],
    "asyncio, aiohttp": [HERE / "bare.py", "aiohttp"],
}
QUERIES = 16
CONNECTIONS = 16
LATENCY = 2.0
WINDOW_FRAMES = 750


@dataclass
class Timing:
    calls: int
    cpu: float
    wall: float
    megabytes: float


def measure(server: Server, *command: object) -> Timing:
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        if status:
            log.seek(0)
            sys.exit(log.read().decode())
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Timing(len(server.pictures), usage.ru_utime + usage.ru_stime, wall, megabytes)


class Bench:
    def __init__(self, program: str, work: Path) -> None:
        self.program, self.work, self.data = program, work, work / "data"
        generate = [program, "generate", f"--out={self.data}", "--contexts=12", "--family=find,restore"]
        subprocess.run(generate, check=True, capture_output=True)
        self.queries = [json.loads(line) for line in (self.data / "queries.jsonl").read_text().splitlines()]
        with Server(keep=True) as server:
            self.flat("rrbench", server, repeats=1)
            self.requests = [self.unpack(body) for body in server.bodies]

    def unpack(self, body: bytes) -> dict[str, Any]:
        parts = []
        for part in json.loads(body)["messages"][0]["content"]:
            if part["type"] == "text":
                parts.append({"text": part["text"]})
                continue
            jpeg = base64.b64decode(part["image_url"]["url"].partition(",")[2])
            file = self.work / f"{hashlib.sha256(jpeg).hexdigest()}.jpg"
            file.write_bytes(jpeg)
            parts.append({"file": str(file)})
        return {"parts": parts}

    def rrbench(self, server: Server, *flags: str) -> Timing:
        out = tempfile.mkdtemp(dir=self.work)
        endpoint = ["--model=openai/bench", f"--base-url={server.url}"]
        return measure(server, self.program, "run", f"--data={self.data}", f"--out={out}", *endpoint, *flags)

    def flat(self, client: str, server: Server, repeats: int) -> Timing:
        """Makes QUERIES x repeats independent calls of nine pictures each."""
        if client == "rrbench":
            chosen = "--query=" + ",".join(query["id"] for query in self.queries[:QUERIES])
            timing = self.rrbench(
                server, "--method=uniform", chosen, f"--repeats={repeats}", f"--concurrency={CONNECTIONS}"
            )
        else:
            workload, out = self.work / "workload.json", Path(tempfile.mkdtemp(dir=self.work)) / "out"
            workload.write_text(json.dumps(self.requests * repeats))
            timing = measure(server, sys.executable, *PEERS[client], server.url, workload, CONNECTIONS, out)
        if server.pictures != [9] * QUERIES * repeats:
            sys.exit(f"{client} sent other calls than asked: {server.pictures}")
        return timing

    def cost(self) -> None:
        """The difference between a short and a long run leaves out start-up, and drawing the frames."""
        print("| client | CPU ms for each further call | times rrbench | CPU s for all 800 calls | peak MB |")
        print("|---|---|---|---|---|")
        ours = 0.0
        for client in ["rrbench", *PEERS]:
            with Server() as first, Server() as second:
                short, long = self.flat(client, first, repeats=5), self.flat(client, second, repeats=50)
            each = 1000 * (long.cpu - short.cpu) / (long.calls - short.calls)
            ours = ours or each
            print(f"| {client} | {each:.2f} | {each / ours:.1f} | {long.cpu:.1f} | {long.megabytes:.0f} |", flush=True)

    def slow(self) -> None:
        print(f"| run, at {LATENCY} s a call | slots | calls | bound s | wall s | ratio | CPU s | peak MB |")
        print("|---|---|---|---|---|---|---|---|")

        def show(name: str, slots: int, timing: Timing, chain: int) -> None:
            bound = LATENCY * max(timing.calls / slots, chain)
            times = f"{bound:.1f} | {timing.wall:.1f} | {timing.wall / bound:.2f} | {timing.cpu:.1f}"
            print(f"| {name} | {slots} | {timing.calls} | {times} | {timing.megabytes:.0f} |", flush=True)

        for client in ["rrbench", *PEERS]:
            with Server(LATENCY, CONNECTIONS) as server:
                show(f"{client}: uniform", CONNECTIONS, self.flat(client, server, repeats=10), chain=1)
        # The longest chain is summary's windows and then its reader. The peers have no such schedule.
        chain = max(math.ceil(query["frame"] / WINDOW_FRAMES) for query in self.queries) + 1
        for slots, told in [(16, True), (16, False), (64, True), (64, False)]:
            with Server(LATENCY, slots) as server:
                timing = self.rrbench(server, "--method=summary,tracker", f"--concurrency={slots if told else 0}")
            show(f"rrbench: summary and tracker, limit {'given' if told else 'found'}", slots, timing, chain)


def main(program: str, only: str = "") -> None:
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(program, Path(work))
        for table in (bench.cost, bench.slow):
            if only in ("", table.__name__):
                table()
                print()


if __name__ == "__main__":
    main(*sys.argv[1:])
