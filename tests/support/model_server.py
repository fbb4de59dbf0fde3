"""A scripted model on loopback that speaks OpenAI's, Anthropic's and Google's protocols."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG = object()


@dataclass
class Refusal:
    status: int
    headers: dict = field(default_factory=dict)
    message: str = "refused"


@dataclass
class Received:
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        """Every string in the request, without JSON's escapes."""
        return "\n".join(strings(self.body))


def strings(value):
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [text for item in items for text in strings(item)]
    return [value] if isinstance(value, str) else []


class ModelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.closing = threading.Event()
        self._script = [Refusal(400)]
        self._lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def says(self, *script):
        """Each reply in turn, and the last for ever. A function is given the request."""
        self._script = list(script)

    def reply_to(self, request):
        with self._lock:
            self.requests.append(request)
            reply = self._script.pop(0) if len(self._script) > 1 else self._script[0]
        return reply(request) if callable(reply) else reply

    def handle_error(self, *_):
        """A client that gives up closes its connection."""


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        path = self.path.partition("?")[0]
        protocol = next((p for end, p in PROTOCOLS.items() if path.endswith(end)), None)
        if not protocol:
            return self.send(404, "{}")
        headers = {key.lower(): value for key, value in self.headers.items()}
        reply = self.server.reply_to(Received(path, headers, body))
        if reply is HANG:
            return self.server.closing.wait(120)
        if isinstance(reply, Refusal):
            return self.send(
                reply.status, json.dumps({"error": {"message": reply.message}}), reply.headers
            )
        whole, events = protocol(reply if isinstance(reply, str) else json.dumps(reply), body)
        if not body.get("stream"):
            return self.send(200, json.dumps(whole))
        stream = "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events)
        return self.send(200, stream, {"content-type": "text/event-stream"})

    def send(self, status, text, headers=()):
        self.send_response(status)
        given = {"content-type": "application/json", "content-length": len(text), **dict(headers)}
        for name, value in given.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


def chat_completions(text, body):
    message = {"role": "assistant", "content": text}
    return {
        "id": "c",
        "object": "chat.completion",
        "created": 1790000000,
        "model": body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
        "usage": {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100},
    }, []


def responses(text, body):
    content = [{"type": "output_text", "text": text, "annotations": []}]
    item = {"type": "message", "id": "m", "role": "assistant", "content": content}
    whole = {
        "id": "r",
        "object": "response",
        "created_at": 1790000000,
        "model": body["model"],
        "status": "completed",
        "output": [item],
        "usage": {"input_tokens": 1000, "output_tokens": 100, "total_tokens": 1100},
    }
    return whole, [
        {"type": "response.created", "response": {"id": "r"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": whole},
    ]


def messages(text, body):
    usage = {"input_tokens": 1000, "output_tokens": 100}
    start = {"id": "m", "type": "message", "role": "assistant", "model": body["model"]}
    block = {"type": "text", "text": text}
    return {**start, "content": [block], "stop_reason": "end_turn", "usage": usage}, [
        {"type": "message_start", "message": {**start, "content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": {**block, "text": ""}},
        {"type": "content_block_delta", "index": 0, "delta": {**block, "type": "text_delta"}},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": usage},
        {"type": "message_stop"},
    ]


def generate_content(text, _):
    content = {"role": "model", "parts": [{"text": text}]}
    return {
        "candidates": [{"content": content, "finishReason": "STOP"}],
        "usageMetadata": {"promptTokenCount": 1000, "candidatesTokenCount": 100},
        "modelVersion": "gemini-2.5-flash",
    }, []


PROTOCOLS = {
    "/chat/completions": chat_completions,
    "/responses": responses,
    "/messages": messages,
    ":generateContent": generate_content,
}
