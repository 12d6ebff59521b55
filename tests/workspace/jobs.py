"""Jobs for the tests of workers, in a module that a worker can import by name."""

import gc
import os
import time

import pandas as pd

from explorer.workspace.results import busy


def in_two_parts():
    with busy("First") as report:
        report(0.5)
    with busy("Second") as report:
        report(1.0)


def until(path):
    """Reports its process's id as its progress, until there is a file at the path."""
    with busy("Waiting") as report:
        while not path.exists():
            report(os.getpid())
            time.sleep(0.01)
    return "released"


def leave_in_a_cycle(frame):
    cycle = [frame]
    cycle.append(cycle)
    return columns_in_memory()


def columns_in_memory():
    return [name for found in gc.get_objects() if type(found) is pd.DataFrame for name in found.columns]
