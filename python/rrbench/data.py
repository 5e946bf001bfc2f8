"""Datasets and runs, as the program reads them."""

import base64
import json
import os
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas

Folder = str | os.PathLike[str]


def program() -> str:
    """Names the program that was installed with this package, or else the one on the PATH."""
    return shutil.which("rrbench", path=sysconfig.get_path("scripts")) or "rrbench"


def _lines(*arguments: str) -> Iterator[dict[str, Any]]:
    """Runs the program, and gives each line that it prints."""
    with subprocess.Popen([program(), *arguments], stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        yield from map(json.loads, process.stdout)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, process.args)


def load(run: Folder) -> "pandas.DataFrame":
    """Gives a run's rows, scored, with a column for each score."""
    import pandas

    rows = list(_lines("results", "--format", "jsonl", "--", os.fspath(run)))
    for row in rows:
        row.update(row.pop("scores") or {})
    return pandas.json_normalize(rows)


@dataclass(frozen=True)
class Frame:
    """A frame that writers see, and what was said since the one before."""

    frame: int
    t: float
    jpeg: bytes
    utterances: list[dict[str, Any]]


@dataclass(frozen=True)
class Recording:
    """A context and its queries, truths included. Answer each from the frames up to its "frame"."""

    id: str
    queries: list[dict[str, Any]]
    folder: Path

    def frames(self, camera: str = "") -> Iterator[Frame]:
        """Gives the sampled frames of the main camera, or another, drawing them as they are taken."""
        for line in _lines("sample", "--camera", camera, "--", str(self.folder)):
            yield Frame(line["frame"], line["t"], base64.b64decode(line["jpeg"]), line["utterances"])


def recordings(data: Folder) -> Iterator[Recording]:
    """Gives each recording of a dataset that has queries."""
    queries: dict[str, list[dict[str, Any]]] = {}
    for query in _lines("sample", "--queries", "--", os.fspath(data)):
        queries.setdefault(query["context"], []).append(query)
    for context, asked in queries.items():
        yield Recording(context, asked, Path(data, "contexts", context))
