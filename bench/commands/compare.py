"""Time every command on datasets of several sizes, to show that time grows no faster than the job.

Usage: python compare.py RRBENCH [--suite NAME] [--contexts 6 100] [--seed N].
"""

import argparse
import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path


def commands(work: Path, suite: str, contexts: int, seed: int) -> Iterator[tuple[str, str]]:
    """Give a label and the arguments for each command. Each needs the ones before it."""
    yield "generate", f"generate --out data --suite {suite} --contexts {contexts} --seed {seed}"
    yield "audit DIR", "audit data"
    queries = [json.loads(line) for line in (work / "data/queries.jsonl").read_text().splitlines()]
    reply = json.dumps({"selections": [{"category": "mug", "room": "kitchen", "surface": "table"}], "unfinished": []})
    (work / "answers.jsonl").write_text("".join(json.dumps({"id": q["id"], "reply": reply}) + "\n" for q in queries))
    yield "score", "score --queries data/queries.jsonl --answers answers.jsonl"
    yield "frames, 3 of a context", f"frames data/contexts/{queries[-1]['context']} --time 0,100,200 --out frames"
    run = "run --data data --model sim/noisy --out run"
    yield "run, the usual methods", run
    yield "run, already finished", run
    yield "run --dry-run, tracker", "run --data data --model openai/gpt-5.4-mini --method tracker --dry-run"
    yield "results", "results run"
    yield "results as parquet", "results run --format parquet"
    yield "compare", "compare run --against none"
    for shard in range(2):
        yield "run, half of log", f"run --data data --model sim/ideal --method log --shard {shard}/2 --out s{shard}"
    yield "merge", "merge s0 s1 --out merged"
    yield "audit RUN", "audit run"
    yield "report", "report run --out report"
    track = f"--data data --model sim/ideal --limit {contexts * 5 // 4}"
    yield "exec, 5 cells a context", f"exec {track} --plan truth --method none --out exec"
    if suite == "short-1":
        yield "subtask", f"subtask {track} --out subtask"
    yield "Python: load", "-c \"import rrbench; rrbench.load('run')\""
    first = "next(iter(rrbench.recordings('data')))"
    yield "Python: a recording's frames", f'-c "import rrbench; sum(1 for _ in {first}.frames())"'


def measure(program: str, arguments: str, work: Path) -> str:
    if arguments.startswith("-c "):
        program = sys.executable
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen([program, *shlex.split(arguments)], cwd=work, stdout=subprocess.DEVNULL, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        if status:
            log.seek(0)
            sys.exit(f"{arguments}: {log.read().decode()}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return f"{wall:.2f} | {usage.ru_utime + usage.ru_stime:.2f} | {megabytes:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rrbench", type=os.path.abspath)
    parser.add_argument("--suite", default="short-1")
    parser.add_argument("--contexts", type=int, nargs="+", default=[6, 100])
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    args = parser.parse_args()
    os.environ["PATH"] = os.path.dirname(args.rrbench) + os.pathsep + os.environ["PATH"]
    os.environ["PYTHONPATH"] = str(Path(__file__).resolve().parents[2] / "python")
    print(f"| command, seed {args.seed} | --contexts | wall s | CPU s | peak MB |\n" + "|---" * 5 + "|")
    for contexts in args.contexts:
        with tempfile.TemporaryDirectory() as work:
            for label, arguments in commands(Path(work), args.suite, contexts, args.seed):
                print(f"| {label} | {contexts} | {measure(args.rrbench, arguments, Path(work))} |", flush=True)


if __name__ == "__main__":
    main()
