"""An OpenAI-compatible server on 127.0.0.1 with a set latency and number of slots."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


def instance(schema: dict[str, Any]) -> object:
    """The smallest value that fits a schema, so that no reply needs a second call."""
    if schema.get("type") == "object":
        fields = schema["properties"].items()
        return {name: [instance(field["items"])] if name == "pictures" else instance(field) for name, field in fields}
    return {"array": [], "integer": 0, "number": 0, "boolean": False}.get(schema.get("type", ""), "Nothing moved.")


def text_bytes(request: dict[str, Any]) -> int:
    contents = [message["content"] for message in request["messages"]]
    return sum(len(c) if isinstance(c, str) else sum(len(part.get("text", "")) for part in c) for c in contents)


class Server(ThreadingHTTPServer):
    request_queue_size = 512

    def __init__(self, latency: float = 0, slots: int = 512, keep: bool = False) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.latency, self.slots, self.keep = latency, threading.Semaphore(slots), keep
        self.pictures: list[int] = []  # of each call
        self.bodies: list[bytes] = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        pictures = body.count(b"data:image/jpeg;base64,")
        self.server.pictures.append(pictures)
        if self.server.keep:
            self.server.bodies.append(body)
        request = json.loads(body)
        schema = request.get("response_format", {}).get("json_schema", {}).get("schema", {})
        message = {"role": "assistant", "content": json.dumps(instance(schema))}
        tokens = text_bytes(request) // 4 + 400 * pictures  # rrbench takes a count that never grows for a cut prompt
        reply = {
            "id": "1",
            "object": "chat.completion",
            "created": 0,
            "model": "bench",
            "choices": [{"index": 0, "finish_reason": "stop", "message": message}],
            "usage": {"prompt_tokens": tokens, "completion_tokens": 20, "total_tokens": tokens + 20},
        }
        with self.server.slots:
            time.sleep(self.server.latency)
        text = json.dumps(reply).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text)

    def log_message(self, *_: object) -> None:
        pass
