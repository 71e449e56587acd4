"""What the first listing of issues costs, as their number grows.

    python benchmarks/issue_listing.py [COUNT…]

The time is the CPU time of Thrice's own thread, so the fake GitHub's is left out. A repository with no issues is the
baseline. Each is run with the default `request-budget`, an hour apart, until the listing ends.
"""

import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.fake_github import FakeGitHub
from tests.harness import Thrice


def measure(count):
    with FakeGitHub() as gh, tempfile.TemporaryDirectory() as folder, chdir(folder):
        for index in range(count):
            gh.add_issue(body="It fails when I save. " * 20, at=gh.ago(minutes=count - index + 60))
        thrice = Thrice(gh.env)
        thrice.configure()
        runs, began = 1, time.thread_time()
        while "listing of issues paused" in thrice("run").err:
            runs += 1
            gh.advance(hours=1)
        return runs, len(gh.requests), time.thread_time() - began


if __name__ == "__main__":
    measure(0)  # Imports.
    print("| Issues | Runs | Requests | CPU seconds |\n|--:|--:|--:|--:|")
    for count in (0, *(map(int, sys.argv[1:]) if sys.argv[1:] else (10_000, 40_000))):
        print("| {:,} | {} | {} | {:.2f} |".format(count, *measure(count)), flush=True)
