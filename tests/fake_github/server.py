"""The sockets: a threaded keep-alive server that starts and stops without polling."""

import contextlib
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler

from .wire import DROP


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1  # Headers and body leave together.

    def answer(self):
        length = int(self.headers.get("content-length") or 0)
        body = self.rfile.read(length)
        headers = {name.lower(): value for name, value in self.headers.items()}
        # A client that was killed in mid-request sent nothing that GitHub would apply.
        response = self.server.respond(self.command, self.path, headers, body) if len(body) == length else DROP
        if response is DROP:
            self.close_connection = True
            return
        data = json.dumps(response.json).encode() if response.raw is None else response.raw
        self.send_response_only(response.status)
        for name, value in {"content-type": "application/json; charset=utf-8", **response.headers}.items():
            self.send_header(name, value)
        self.send_header("content-length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = answer

    def log_message(self, *args):
        pass


class Server:
    def __init__(self, respond):
        self.respond = respond
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = self._listener.getsockname()
        self._connections = set()
        self._stopping = False
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._acceptor.start()

    def _accept(self):
        while True:
            connection, peer = self._listener.accept()
            if self._stopping:
                connection.close()
                return
            self._connections.add(connection)
            threading.Thread(target=self._serve, args=(connection, peer), daemon=True).start()

    def _serve(self, connection, peer):
        with connection, contextlib.suppress(OSError):  # Clients may hang up at any time.
            Handler(connection, peer, self)
        self._connections.discard(connection)

    def stop(self):
        self._stopping = True
        # Closing a listener does not wake its accept() on every system; a connection does.
        with socket.create_connection(self.address):
            self._acceptor.join()
        self._listener.close()
        for connection in list(self._connections):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
