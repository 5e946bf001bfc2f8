"""A task for Inspect AI: inspect eval rrbench/recall -T data=DIR -T method=uniform --model MODEL"""

import json
import subprocess
import threading
import weakref
from typing import Any

from anyio import to_thread
from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageUser, ContentImage, ContentText, ResponseSchema
from inspect_ai.scorer import Score, Scorer, Target, grouped, mean, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver

from rrbench.data import program
from rrbench.method import Json


class _Program:
    """The rrbench program, which makes every prompt and grade."""

    def __init__(self, settings: Json) -> None:
        options = [f"--set={key}={json.dumps(value)}" for key, value in settings.items()]
        self._process = subprocess.Popen([program(), "lend", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        weakref.finalize(self, self._process.communicate)
        self._lock = threading.Lock()
        self.listing = self._exchange(b"")

    def _exchange(self, line: bytes) -> Json:
        assert self._process.stdin and self._process.stdout
        with self._lock:
            self._process.stdin.write(line)
            self._process.stdin.flush()
            answer = self._process.stdout.readline()
        if not answer:
            raise subprocess.CalledProcessError(self._process.wait(), self._process.args)
        return json.loads(answer)

    async def ask(self, **question: object) -> Json:
        return await to_thread.run_sync(self._exchange, json.dumps(question).encode() + b"\n")


@task
def recall(data: str, method: str = "uniform", schema: bool = True, **settings: Any) -> Task:
    """Asks a dataset's unflagged queries of Inspect's model, which reads one method's memory.

    Settings are those of `rrbench run --set`. Turn schema off for a server that takes no JSON Schema.
    """
    source = _Program({"data": data, "method": method, **settings})
    about = dict(source.listing)
    samples = [
        Sample(q["query"], id=q["id"], target=json.dumps(q["truth"]), metadata={k: q[k] for k in ("family", "house")})
        for q in about.pop("queries")
    ]

    @solver
    def reader() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            request = await source.ask(id=state.sample_id)
            content = [ContentText(**part) if "text" in part else ContentImage(**part) for part in request["content"]]
            form = ResponseSchema(name=request["schema"]["name"], json_schema=request["schema"]["json"], strict=True)
            state.messages = [ChatMessageUser(content=[*content])]
            state = await generate(state, response_schema=form if schema else None)
            grade = await source.ask(id=state.sample_id, reply=state.output.completion)
            if "again" in grade and _answered(state):
                state.messages.append(ChatMessageUser(content=grade["again"]))
                state = await generate(state, response_schema=form if schema else None)
            return state

        return solve

    @scorer(metrics=[grouped(mean(), "family", all=False)])
    def correct() -> Scorer:
        async def score(state: TaskState, target: Target) -> Score:
            if not _answered(state):
                return Score.unscored(explanation=f"The reply ended with {state.output.stop_reason}.")
            grade = await source.ask(id=state.sample_id, reply=state.output.completion)
            return Score(value=grade["scores"]["correct"], answer=state.output.completion, metadata=grade["scores"])

        return score

    return Task(MemoryDataset(samples, name=about["suite"]), solver=reader(), scorer=correct(), metadata=about)


def _answered(state: TaskState) -> bool:
    """A reply that was cut off or filtered is no answer, and so no wrong one."""
    return state.output.stop_reason not in ("max_tokens", "model_length", "content_filter")
