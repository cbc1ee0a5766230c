"""Long calls let other threads run, and stop at Ctrl-C."""

import signal
import threading

import numpy as np
import pytest

import queenside as qs

ENDLESS = {
    "count": lambda: qs.count(26),
    "count_completions": lambda: qs.count_completions(np.full((3, 30), qs.EMPTY)),
    "difficulty": lambda: qs.difficulty(np.full(40, qs.EMPTY)),
    "enumerate": lambda: qs.enumerate(18, "q18", format="packed", unique=True),
    "estimate": lambda: qs.estimate(1000, error=0.001),
    "puzzles": lambda: qs.puzzles(100, 10**9, minimal=True),
}


@pytest.fixture
def ctrl_c_soon():
    """Another Python thread sends it, which it cannot do unless the GIL is released."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    timer.start()
    yield
    timer.cancel()
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("call", ENDLESS.values(), ids=ENDLESS)
@pytest.mark.usefixtures("ctrl_c_soon")
def test_ctrl_c_stops_a_call(call):
    with pytest.raises(KeyboardInterrupt):
        call()
    assert qs.count(8) == 92


def test_threads_share_a_store(store):
    found = {}

    def fetch(step):
        found[step] = store[::step]

    threads = [threading.Thread(target=fetch, args=[step]) for step in range(1, 9)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert all(np.array_equal(found[step], store[:][::step]) for step in range(1, 9))
