"""A memory method as a class. The protocol that it hides is described in docs/plugins.md."""

import base64
import json
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar

Json = dict[str, Any]


@dataclass(frozen=True)
class Picture:
    """A frame to show the reader. A crop is left, top, right and bottom, from 0 to 1."""

    frame: int
    caption: str = ""
    crop: tuple[float, float, float, float] | None = None


@dataclass(frozen=True)
class Memory:
    """What the reader is shown. The guide names one of the method's guides."""

    text: str = ""
    pictures: Sequence[Picture] = field(default_factory=list)
    guide: str = ""


@dataclass(frozen=True)
class Answer:
    """The method's own answer, in the form of the query's schema."""

    value: Json


class _Wanted(BaseException):
    """Leaves a call until the harness has a reply. It is no Exception, so that a method does not catch it."""


class _Exchange:
    def __init__(self, message: Json) -> None:
        self.budget: int | None = message["budget"]
        self.max_pictures: int = message["max_pictures"]
        self._replies = list(message["replies"])

    def _want(self, **request: Any) -> Any:
        if not self._replies:
            raise _Wanted(request)
        return self._replies.pop(0)

    def pixels(self, frames: Sequence[int]) -> list[bytes]:
        """Gives JPEG files."""
        return [base64.b64decode(picture) for picture in self._want(pixels=list(frames))]


class Window(_Exchange):
    """A stretch of a recording. Each picture has "frame", "t" and, with --pose on, "pose"."""

    def __init__(self, message: Json, past: Sequence[Any]) -> None:
        super().__init__(message)
        self.pictures: list[Json] = message["window"]["pictures"]
        self.utterances: list[Json] = message["window"]["utterances"]
        self.frames: list[int] = [picture["frame"] for picture in self.pictures]
        self.past = past

    def ask(self, instruction: str, memory: str = "", kept: Sequence[int] = (), schema: Json | None = None) -> Any:
        """Shows the window to the writer model. Gives its text, its object, or None if it could not be read."""
        return self._want(ask={"instruction": instruction, "memory": memory, "kept": list(kept), "schema": schema})

    def depth(self, frames: Sequence[int]) -> list[bytes]:
        """Gives 16-bit PNG files of millimetres."""
        return [base64.b64decode(picture) for picture in self._want(depth=list(frames))]


class Query(_Exchange):
    """A question. The view is the frame of the current view, and left what remains of the budget."""

    def __init__(self, message: Json) -> None:
        super().__init__(message)
        question = message["question"]
        self.text: str = question["text"]
        self.family: str = question["family"]
        self.commands: list[Json] = question.get("commands", [])
        self.rooms: list[str] = question.get("rooms", [])
        self.now: float = message["now"]
        self.view: int | None = message["view"] and message["view"]["frame"]
        self.left: int | None = message["left"]
        self.task: str = message.get("task", "")
        self.schema: Json | None = message.get("schema")

    def ask(self, memory: Memory, schema: Json | None = None) -> Any:
        """Takes a turn with the reader. Gives its text, its object, or None if it could not be read."""
        return self._want(ask={**asdict(memory), "schema": schema})


class Method(ABC):
    """Subclass it, and call serve. Load models in __init__, which runs once in each process.

    write and recall run again from the top after each ask, pixels or depth, so they must do the same each time.
    """

    independent: ClassVar[bool] = True
    """Windows are written side by side. Set it to False to have the earlier states in Window.past."""
    guides: ClassVar[dict[str, str]] = {}
    """Fixed instructions for the reader, by name."""

    @abstractmethod
    def write(self, window: Window) -> Any:
        """Gives what this window adds to the memory, as a JSON value."""

    @abstractmethod
    def recall(self, memory: Any, query: Query) -> str | Memory | Answer:
        """Hands the reader something of what prepare gave, or answers."""

    def prepare(self, states: Sequence[Any]) -> Any:
        """Makes the states up to a moment ready for all of its questions."""
        return states

    def describe(self, state: Any) -> str:
        """Tells what reports show of a state."""
        return state if isinstance(state, str) else json.dumps(state)

    @classmethod
    def serve(cls) -> None:
        """Answers the harness until it is done. Whatever is printed goes to standard error."""
        answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        server = _Server(cls())
        for line in sys.stdin.buffer:
            message = json.loads(line)
            try:
                answer = getattr(server, message["op"])(message)
            except _Wanted as wanted:
                answer = wanted.args[0]
            print(json.dumps({"id": message["id"], **answer}, allow_nan=False), file=answers, flush=True)


class _Server:
    """Has a function for each kind of message."""

    def __init__(self, method: Method) -> None:
        self.method = method
        self.states: dict[int, list[Any]] = {}
        self.prepared: dict[int, Any] = {}

    def hello(self, _: Json) -> Json:
        return {"protocol": 1, "snapshots": True, "independent": self.method.independent, "guides": self.method.guides}

    def load(self, message: Json) -> Json:
        memory = message["memory"]
        self.states[memory] = self.states.get(memory, [])[: message["keep"]] + message["states"]
        self.prepared.pop(memory, None)
        return {}

    def write(self, message: Json) -> Json:
        window = Window(message, self.states.get(message["memory"], []))
        state = self.method.write(window)
        return {"state": state, "keep": window.frames, "text": self.method.describe(state)}

    def recall(self, message: Json) -> Json:
        memory = message["memory"]
        if memory not in self.prepared:
            self.prepared[memory] = self.method.prepare(self.states[memory])
        result = self.method.recall(self.prepared[memory], Query(message))
        if isinstance(result, Answer):
            return {"answer": result.value}
        return asdict(Memory(result) if isinstance(result, str) else result)
