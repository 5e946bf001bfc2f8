"""The same calls through Inspect AI, with no display, no scorer and no pictures in its log."""

import json
import sys
from pathlib import Path

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, ContentImage, ContentText


def sample(parts: list[dict[str, str]]) -> Sample:
    content = [ContentImage(image=p["file"]) if "file" in p else ContentText(text=p["text"]) for p in parts]
    return Sample(input=[ChatMessageUser(content=list(content))])


def main(url: str, workload: str, connections: str, out: str) -> None:
    requests = json.loads(Path(workload).read_text())
    (log,) = inspect_ai.eval(
        inspect_ai.Task(dataset=[sample(request["parts"]) for request in requests]),
        model="openai-api/local/bench",
        model_base_url=url,
        model_args={"api_key": "none"},
        max_connections=int(connections),
        log_dir=out,
        log_images=False,
        display="none",
    )
    if log.status != "success":
        sys.exit(str(log.error))


if __name__ == "__main__":
    main(*sys.argv[1:])
