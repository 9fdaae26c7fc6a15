"""A server for `smoke.py` to observe until you give it your own."""

import os
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        status, body = (200, b'{"status": "ok"}\n') if self.path == "/health" else (404, b'{"error": "not found"}\n')
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(body)

    def log_date_time_string(self) -> str:
        return "-"  # Without the time, the same run gives the same log.


if __name__ == "__main__":
    TCPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
