"""A server on loopback that answers as GitHub's REST API and its file hosts do."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ISSUE = "/api/repos/o/r/issues/7"


@dataclass
class Request:
    method: str
    path: str
    headers: dict[str, str]


class Server:
    def __init__(self):
        self.requests = []
        self.answers = {}
        self.comments = []
        server = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                server.requests.append(Request(self.command, self.path, dict(self.headers)))
                code, headers, content = server.answer(self.command, self.path, body)
                if not isinstance(content, str | bytes):
                    content = json.dumps(content)
                self.send_response(code)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content.encode() if isinstance(content, str) else content)

            do_POST = do_PATCH = do_GET

            def log_message(self, *_):
                pass

        self.http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.http.server_port}"
        threading.Thread(target=self.http.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.http.shutdown()
        self.http.server_close()

    def serve(self, path, content, code=200, headers=None):
        """Answers for one path are given in turn, and the last from then on."""
        self.answers.setdefault(path, []).append((code, headers or {}, content))
        return self.url + path

    def open_issue(self, body, created="2026-12-01T10:00:00Z"):
        url = f"{self.url}/o/r/issues/7"
        self.serve(ISSUE, {"title": "A bug", "body": body, "created_at": created, "html_url": url})
        return url

    def add_comment(self, body, login="someone"):
        number = len(self.comments) + 1
        user = {"login": login, "type": "Bot" if login.endswith("[bot]") else "User"}
        url = f"{self.url}/o/r/issues/7#issuecomment-{number}"
        self.comments.append({"id": number, "body": body, "user": user, "html_url": url})
        return self.comments[-1]

    def page_of_comments(self, path):
        page = int(path.partition("&page=")[2] or 1)
        link = f'<{self.url}{ISSUE}/comments?per_page=100&page={page + 1}>; rel="next"'
        headers = {"Link": link} if len(self.comments) > 100 * page else {}
        return 200, headers, self.comments[100 * (page - 1) : 100 * page]

    def answer(self, method, path, body):
        if path in self.answers:
            queue = self.answers[path]
            return queue.pop(0) if len(queue) > 1 else queue[0]
        if method == "GET" and path.startswith(f"{ISSUE}/comments?per_page=100"):
            return self.page_of_comments(path)
        if (method, path) == ("POST", f"{ISSUE}/comments"):
            comment = self.add_comment(json.loads(body)["body"], "github-actions[bot]")
            location = f"{self.url}/api/repos/o/r/issues/comments/{comment['id']}"
            return 201, {"Location": location}, comment
        if method == "PATCH" and path.startswith("/api/repos/o/r/issues/comments/"):
            comment = self.comments[int(path.rpartition("/")[2]) - 1]
            comment["body"] = json.loads(body)["body"]
            return 200, {}, comment
        if path == "/api/user":
            return 403, {}, {"message": "Resource not accessible by integration"}
        return 404, {}, {"message": "Not Found"}

    def paths(self, method="GET"):
        return [request.path for request in self.requests if request.method == method]
