"""A connection between the browser and a server, both on loopback, that a test can cut or move."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Cable:
    def __init__(self, server_address):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.ends = []
        self.plug_into(server_address)
        threading.Thread(target=self._accept, daemon=True).start()

    def plug_into(self, server_address):
        self.port = urlsplit(server_address).port

    def cut(self):
        self.port = None
        for end in self.ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.cut()
        for end in (self.listener, *self.ends):
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                self.ends.append(near)
                self._connect(near)

    def _connect(self, near):
        if self.port is None:
            return near.close()
        try:
            far = socket.create_connection(("127.0.0.1", self.port))
        except OSError:
            return near.close()
        self.ends.append(far)
        for source, sink in ((near, far), (far, near)):
            threading.Thread(target=self._carry, args=(source, sink), daemon=True).start()

    @staticmethod
    def _carry(source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
