"""What a first read loads, and when. Each test has an interpreter of its own."""

import subprocess
import sys


def printed(script):
    command = [sys.executable, "-c", f"import sys\n{script}"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def test_the_heavy_libraries_load_while_a_page_is_awaited():
    script = """
import threading
import browser_lookup.read.reader
from browser_lookup.read.preloading import Preloader

heavy = {"numpy", "bs4", "w3lib"}
print(len(heavy & set(sys.modules)))
with Preloader().while_waiting():
    for thread in set(threading.enumerate()) - {threading.main_thread()}:
        thread.join()
print(len(heavy & set(sys.modules)))
"""
    assert printed(script) == ["0", "3"]


def test_a_timestamp_loads_no_names_of_months():
    script = """
from browser_lookup.text import dates

print(dates.parse_day("2019-11-19T13:03:00.000Z"), dates._months.cache_info().currsize)
"""
    assert printed(script) == ["2019-11-19", "0"]
