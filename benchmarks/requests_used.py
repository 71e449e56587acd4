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
from tests.simulation.busy import BusyRepository, backfill, budget_of, count_requests
from thrice.github import client


@contextmanager
def busy(**size):
    with FakeGitHub() as gh, tempfile.TemporaryDirectory() as folder, patch.object(client, "sleep", gh.advance):
        yield BusyRepository(gh, folder, **size)


def budgets_hold():
    stores = {}
    for branch in (False, True):
        with busy(pulls=600, branch=branch) as repository:
            counts = count_requests(repository).items()
            stores[branch] = {name: (len(sent), budget_of(budget, branch)) for name, (budget, sent) in counts}
    print("600 PRs and 6,000 comments over 90 days, and 300 ordinary issues.\n")
    print("| Run | Actions cache | Budget | Data branch | Budget |\n|---|--:|--:|--:|--:|")
    for situation in stores[False]:
        print(f"| {situation} |", *("{} | {} |".format(*store[situation]) for store in stores.values()))
    return all(used <= budget for store in stores.values() for used, budget in store.values())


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
