"""A memory method for rrbench: one diary page a window, searched by the question's words.

rrbench run --method "exec:python3 examples/diary.py" --data data --model sim/ideal --out run

The protocol is described in docs/plugins.md.
"""

import json
import re
import sys
from typing import Any

Message = dict[str, Any]

INSTRUCTION = """Write a diary of these pictures, one fact a line, each line starting with its time.
Say which room you are in, what you hold or press, and for each small object its colour,
the surface that it rests on and the room."""
FILLER = {"the", "and", "you", "are", "was", "from"}


def words(text: str) -> set[str]:
    return {word.rstrip("s") for word in re.findall(r"[a-z]{2,}", text.lower()) if word not in FILLER}


def write(message: Message) -> Message:
    """Called first with no replies, and then again with the reply to what it asked."""
    if not message["replies"]:
        return {"ask": {"instruction": INSTRUCTION}}
    page = message["replies"][0] or ""  # null if the model said nothing
    frame = message["window"]["pictures"][-1]["frame"]
    return {"state": {"page": page, "frame": frame}, "keep": [frame], "text": page}


def recall(message: Message) -> Message:
    """Gives the pages that share a word with the question, and a picture from the latest of them."""
    question = message["question"]
    asked = words(" ".join([question["text"], *(c["text"] for c in question.get("commands", []))]))
    found = [state for state in message["state"] if asked & words(state["page"])]
    pictures = [{"frame": state["frame"]} for state in found[-1:]]
    pages = found[::-1] if message.get("budget") else found  # a cut takes the end, so the latest go first
    return {"text": "\n".join(state["page"] for state in pages), "pictures": pictures[: message["max_pictures"]]}


def hello(_: Message) -> Message:
    return {"protocol": 1, "independent": True}


if __name__ == "__main__":
    for line in sys.stdin.buffer:
        request = json.loads(line)
        answer = {"hello": hello, "write": write, "recall": recall}[request["op"]](request)
        print(json.dumps(answer), flush=True)
