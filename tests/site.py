"""A real HTTP server on loopback, whose responses each test sets."""

import ssl
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Visit(NamedTuple):
    path: str
    headers: dict
    time: float


def response(body=b"", status=200, **headers):
    """Header names take an underscore for the hyphen."""
    data = body.encode() if isinstance(body, str) else body
    given = {"Content_Type": "text/html; charset=utf-8", "Content_Length": len(data), **headers}

    def respond(handler):
        handler.send_response(status)
        for name, value in given.items():
            if value is not None:
                handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(data)

    return respond


def in_turn(*responses):
    """Each response once, and then the last one for ever."""
    left = list(responses)
    return lambda handler: (left.pop(0) if left[1:] else left[0])(handler)


class Site:
    def __init__(self, host="127.0.0.1", tls=None):
        self.routes, self.visits = {}, []
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.visits.append(Visit(self.path, {k.lower(): v for k, v in self.headers.items()}, time.monotonic()))
                with suppress(ConnectionError, ssl.SSLError):
                    site.routes.get(self.path, response("none", 404))(self)

            def do_POST(self):
                self.body = self.rfile.read(int(self.headers["Content-Length"]))
                self.do_GET()

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer((host, 0), Handler)
        self.url = f"http://{host}:{self._server.server_port}"
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
            self.url = f"https://localhost:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def add(self, path, respond):
        self.routes[path] = respond if callable(respond) else response(respond)
        return self.url + path

    def requests_for(self, path):
        return [visit for visit in self.visits if visit.path == path]

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()


def sitemap(urls, index=False):
    root, entry = ("sitemapindex", "sitemap") if index else ("urlset", "url")
    entries = "".join(f"<{entry}><loc> {url} </loc></{entry}>" for url in urls)
    return f'<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'
