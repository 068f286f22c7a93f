"""`make bench`: each figure beside its baseline from the same run. `ONLY=panels` runs one part.

`ONLY=headline` runs the eight main rows, which come from several parts.
"""

import sys
from importlib import import_module

PARTS = (
    "lamp",
    "listeners",
    "sound",
    "panels",
    "footprint",
    "scaling",
    "thinking",
    "pico",
    "classroom",
    "lesson",
    "packs",
    "journal",
    "kills",
    "web",
    "audience",
    "whole_box",
    "paint",
    "scenes",
    "soak",
    "races",
)
ROW = "{:<56} {:>18} {:>18} {:>8} {:>9}  {}"

print(ROW.format("Measure", "Buzzbox", "Baseline", "Result", "Target", ""))
failed = False
for part in sys.argv[1:] or PARTS:
    for figure in import_module(f"tests.benchmarks.{part}").figures():
        print(ROW.format(*figure[:5], "" if figure.met else "MISSED"), flush=True)
        failed |= figure.required and not figure.met
sys.exit(failed)
