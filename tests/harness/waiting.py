import time


def eventually(condition):
    """Waits until `condition` gives something true, and returns that."""
    deadline = time.monotonic() + 50
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result
