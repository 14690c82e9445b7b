"""Runs a decoder beside its consumer."""

import queue
import threading
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

Item = TypeVar("Item")


@contextmanager
def prefetched(items: Iterator[Item], depth: int = 4) -> Iterator[Iterator[Item]]:
    """Yield the same items, made in a thread at most `depth` ahead. Leaving the block ends the thread."""
    ready: queue.Queue[Item | None] = queue.Queue(depth)
    stop = threading.Event()

    def produce() -> None:
        try:
            for item in items:
                ready.put(item)
                if stop.is_set():
                    break
        finally:
            if isinstance(items, Generator):
                items.close()  # Lets go of the video file.
            ready.put(None)

    def consume() -> Iterator[Item]:
        while (item := ready.get()) is not None:
            yield item
        producer.result()

    with ThreadPoolExecutor(1, thread_name_prefix="decoder") as pool:
        producer = pool.submit(produce)
        try:
            yield consume()
        finally:
            stop.set()
            while not producer.done():
                with suppress(queue.Empty):
                    ready.get(timeout=0.01)
