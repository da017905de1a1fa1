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


def test_a_date_in_a_widely_read_language_loads_no_locale():
    script = """
from browser_lookup.text.dates import parse_day

print(parse_day("3 März 2020"), parse_day("15 min read"), "babel" in sys.modules)
"""
    assert printed(script) == ["2020-03-03", "None", "False"]
