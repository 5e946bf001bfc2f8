"""A memory method for rrbench: a line for each fact, retrieved by the meaning of the question.

pip install onnxruntime "tokenizers>=1" huggingface_hub
rrbench run --method "embedding=exec:python3 examples/embedding.py" --data data --model sim/ideal --out run
"""

import base64
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from huggingface_hub import hf_hub_download
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

from rrbench import Method, Query, Window

MODEL = "Xenova/all-MiniLM-L6-v2"
INSTRUCTION = """Write one fact a line, each line starting with its picture's time in square brackets: each small object
with its pattern, colour, surface, room and container, what you hold or press, and what each person holds."""
Page = list[tuple[str, str]]  # each line, and its vector in base64


class Embedding(Method):
    def __init__(self) -> None:
        self.tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()
        self.model = InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
        self.embed = lru_cache(10_000)(self.encode)

    def encode(self, text: str) -> np.ndarray:
        ids = np.array([self.tokenizer.encode(text, padding=None).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self.model.run(None, inputs)[0][0].mean(axis=0)
        return (mean / np.linalg.norm(mean)).astype(np.float16)

    def write(self, window: Window) -> Page:
        lines = (window.ask(INSTRUCTION) or "").splitlines()
        return [(line, base64.b64encode(self.embed(line.split("]")[-1]).tobytes()).decode()) for line in lines]

    def describe(self, state: Page) -> str:
        return "\n".join(line for line, _ in state)

    def prepare(self, states: Sequence[Page]) -> tuple[list[str], np.ndarray]:
        vectors = np.frombuffer(b"".join(base64.b64decode(v) for page in states for _, v in page), np.float16)
        return [line for page in states for line, _ in page], vectors.reshape(-1, 384).astype(np.float32)

    def recall(self, memory: tuple[list[str], np.ndarray], query: Query) -> str:
        lines, vectors = memory
        nearest = np.argsort(vectors @ self.embed(query.text), kind="stable")[::-1]
        tokens = np.cumsum([(len(lines[i].encode()) + 1) / 4 for i in nearest])
        return "\n".join(lines[i] for i in sorted(nearest[tokens <= (query.budget or 4000)]))


if __name__ == "__main__":
    Embedding.serve()
