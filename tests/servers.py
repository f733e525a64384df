"""What the tests of stores share: a sample table, and a relay to a server on loopback."""

import random
import socket
import threading
from contextlib import suppress

import pandas as pd

import sqlrough


def loans(rows=60, seed=0):
    draw = random.Random(seed)
    return pd.DataFrame(
        {
            "loan": range(100, 100 + rows),
            "income": [draw.choice([1.5, 2.25, 40.125, None]) for _ in range(rows)],
            "Home Town": [draw.choice(["Oslo", "Köln", "it's", None]) for _ in range(rows)],
            "children": [draw.randrange(3) for _ in range(rows)],
            "repaid": [draw.choice(["yes", "no"]) for _ in range(rows)],
        }
    )


def lines(source, id="loan", **options):
    """Each row's region, as text, in the order of the ids."""
    with sqlrough.load(source, decision="repaid", id=id, **options) as table:
        found = sqlrough.Analysis(table, relation="dominance", delta=0.6, target="yes").regions().df()
    return found.sort_values(found.columns[0]).astype(str).to_numpy().tolist()


class Relay:
    """Passes bytes to and from a port on loopback, counts them, and hangs up after the `most` in one direction."""

    def __init__(self, port, most_down=float("inf"), most_up=float("inf")):
        self.target, self.most, self.passed = int(port), {"down": most_down, "up": most_up}, {"down": 0, "up": 0}
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]

    def __enter__(self):
        threading.Thread(target=self.accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def accept(self):
        with suppress(OSError):
            while True:
                client, server = self.listener.accept()[0], socket.create_connection(("127.0.0.1", self.target))
                for ends in ((client, server, "up"), (server, client, "down")):
                    threading.Thread(target=self.pump, args=ends, daemon=True).start()

    def pump(self, source, sink, way):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while (data := source.recv(1 << 16)) and self.passed[way] < self.most[way]:
                self.passed[way] += len(data)
                sink.sendall(data)
        for end in (source, sink):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
        source.close()
