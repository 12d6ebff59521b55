"""Print speed ratios, each measured side by side in this run."""

import argparse
import importlib
import os
import platform

IN_GROWING = ("growing", "fresh", "samples", "scaling")  # Each other part has a module of its own.
PARTS = (*IN_GROWING, "weka", "sizing", "selection", "features", "estimators", "page", "server", "leaving")
FILTERED = ("growing", "fresh")

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="part", help=f"any of {', '.join(PARTS)}")
parser.add_argument(
    "--only", default="", help='a regular expression for the cases of growing and fresh, such as "weak.*id3"'
)
arguments = parser.parse_args()
if not set(arguments.parts) <= set(PARTS):
    parser.error(f"The parts are {', '.join(PARTS)}.")

print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for part in arguments.parts or PARTS:
    module = "growing" if part in IN_GROWING else part
    options = {"only": arguments.only} if part in FILTERED else {}
    print(f"\n## {part}", flush=True)
    getattr(importlib.import_module(f"tests.benchmarks.{module}"), part)(**options)
