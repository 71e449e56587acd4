"""Requests that the Action makes, counted by the fake GitHub: REST and GraphQL together.

    python benchmarks/requests_used.py

The exit code is 1 if a budget is missed, or if a backfill uses up the rate limit or files from outside its span.
"""

import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.fake_github import FakeGitHub
from tests.simulation.busy import BUDGETS, BusyRepository, backfill, count_requests
from thrice.github import client


@contextmanager
def busy(**size):
    with FakeGitHub() as gh, tempfile.TemporaryDirectory() as folder, patch.object(client, "sleep", gh.advance):
        yield BusyRepository(gh, folder, **size)


def budgets_hold():
    stores = []
    for branch in (False, True):
        with busy(pulls=600, branch=branch) as repository:
            stores.append(count_requests(repository))
    print("600 PRs and 6,000 comments over 90 days, and 300 ordinary issues.\n")
    print("| Run | Budget | Actions cache | Data branch |\n|---|--:|--:|--:|")
    for situation, (budget, _) in stores[0].items():
        print(f"| {situation} | {BUDGETS[budget]} |", *(f"{len(store[situation][1])} |" for store in stores))
    return all(len(requests) <= BUDGETS[budget] for store in stores for budget, requests in store.values())


def show_backfill():
    print("\nA backfill of 6,000 PRs and 60,000 comments over 90 days, with a run every 15 minutes.\n")
    print("| Run | Requests | REST left of 1,000 | Days read | Opened | It says |\n|--:|--:|--:|--:|--:|---|")
    with busy(pulls=6000) as repository:
        for number, run in enumerate(backfill(repository), 1):
            days = (repository.gh.now - run.since).days if run.since else 0
            print(f"| {number} | {run.requests} | {run.left} | {days} | {run.opened} | {run.says} |", flush=True)


if __name__ == "__main__":
    held = budgets_hold()
    show_backfill()
    sys.exit(not held)
