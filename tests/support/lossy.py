"""A relay between a bridge and the add-on that loses, repeats and reorders datagrams."""

import heapq
import itertools
import random
import select
import socket
import threading
import time
from collections import Counter


def spoil(rng, share):
    """The delays, in seconds, after which one datagram arrives: none, one or two."""
    if rng.random() < share:
        return []
    copies = 2 if rng.random() < share else 1
    return [rng.uniform(0.05, 0.6) if rng.random() < share else 0.0 for _ in range(copies)]


class LossyRelay(threading.Thread):
    def __init__(self, addon_port, share=0.2):
        super().__init__(daemon=True)
        self.front, self.back = (socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(2))
        for each in (self.front, self.back):
            each.bind(("127.0.0.1", 0))
        self.port = self.front.getsockname()[1]
        self.addon_port, self.share = addon_port, share
        self.spoiled = Counter()
        self.ending = threading.Event()

    def run(self):
        rng, order, held, bridge_port = random.Random(1), itertools.count(), [], None
        while not self.ending.is_set():
            for source in select.select([self.front, self.back], [], [], 0.01)[0]:
                data, port = source.recv(65536), bridge_port
                if source is self.front:  # its header names the port for the answers
                    fields = data.split(b",", 4)
                    bridge_port, fields[3] = int(fields[3]), b"%d" % self.back.getsockname()[1]
                    data, port = b",".join(fields), self.addon_port
                delays = spoil(rng, self.share)
                self.spoiled.update(lost=not delays, repeated=len(delays) > 1, delayed=any(delays))
                for delay in delays:
                    heapq.heappush(held, (time.monotonic() + delay, next(order), data, port))
            while held and held[0][0] <= time.monotonic():
                *_, data, port = heapq.heappop(held)
                self.front.sendto(data, ("127.0.0.1", port))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.ending.set()
        self.join()
        self.front.close()
        self.back.close()
