"""A small upstream HTTP proxy that tunnels to loopback only."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, status=200):
        super().__init__(("127.0.0.1", 0), _Tunnel)
        self.status = status
        self.heads = []
        self.address = f"127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Tunnel(socketserver.BaseRequestHandler):
    def handle(self):
        client = self.request
        self.server.heads.append(head := client.recv(4096).decode())
        client.sendall(f"HTTP/1.1 {self.server.status} Whatever\r\n\r\n".encode())
        port = int(head.split()[1].rpartition(":")[2])
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
            while source := select.select([client, server], [], [])[0][0]:
                if not (data := source.recv(65536)):
                    return
                (server if source is client else client).sendall(data)
