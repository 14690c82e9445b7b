"""An OpenAI-compatible server on loopback that does as a test tells it."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from touchline.llm.choice import Choice


def completion(text, **more):
    return {"choices": [{"message": {"role": "assistant", "content": text}, "finish_reason": "stop", **more}]}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"path": self.path, "key": self.headers["Authorization"], **request})
        replies = self.server.replies
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        if callable(reply):
            content = request["messages"][-1]["content"]
            reply = reply(content if isinstance(content, str) else content[-1]["text"])
        if reply is None:
            self.server.stopping.wait()
            return
        status, headers, body = reply if isinstance(reply, tuple) else (200, {}, reply)
        body = completion(body) if isinstance(body, str) else body
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        with suppress(OSError):
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(*replies):
    """A reply is text, JSON, bytes, (status, headers, body), None to hang, or a function of the request.

    The last one is repeated.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.replies, server.requests, server.stopping = list(replies), [], threading.Event()
        server.address = f"http://127.0.0.1:{server.server_port}/v1"
        server.choice = Choice("mock", server.address, timeout_s=20)
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.stopping.set()
            server.shutdown()
            thread.join()
