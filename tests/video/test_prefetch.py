import itertools
import threading

import pytest

from touchline.video.prefetch import prefetched


def test_items_keep_their_order():
    with prefetched(iter(range(50))) as items:
        assert list(items) == list(range(50))


def test_the_producers_error_reaches_the_consumer():
    with pytest.raises(ZeroDivisionError), prefetched(1 // n for n in (1, 0)) as items:
        list(items)


def test_leaving_early_ends_the_thread_and_closes_the_source():
    made, closed, before = [], [], threading.active_count()

    def endless():
        try:
            for number in itertools.count():
                made.append(number)
                yield number
        finally:
            closed.append(True)

    source = endless()
    with prefetched(source, depth=2) as items:
        next(items)
    assert threading.active_count() == before
    assert len(made) <= 4
    assert closed
