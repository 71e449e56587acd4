"""How many requests the Action makes, REST and GraphQL together. benchmarks/requests_used.py prints the figures."""

import pytest

from tests.fake_github.records import Review
from tests.simulation.busy import BusyRepository, backfill, budget_of, count_requests


@pytest.mark.parametrize("branch", [False, True], ids=["Actions cache", "data branch"])
def test_runs_keep_to_their_budgets(gh, tmp_path, branch):
    repository = BusyRepository(gh, tmp_path, pulls=600, branch=branch)
    on_pulls = [text for text in gh.nodes.values() if text.thread.prefix == "PR" and not isinstance(text, Review)]
    assert (len(gh.pulls), len(on_pulls)) == (600, 6000)

    counts = count_requests(repository)

    over = {name: len(sent) for name, (budget, sent) in counts.items() if len(sent) > budget_of(budget, branch)}
    assert over == {}
    wrote = {name for name, (_, requests) in counts.items() if any(request.is_write for request in requests)}
    assert wrote == {"cold start", "one new review"}
    assert repository.archive.read_text().count('"title":"') >= len(repository.raised)


def test_a_backfill_pauses_says_so_and_files_only_from_the_span_it_has_read(gh, tmp_path):
    repository = BusyRepository(gh, tmp_path, pulls=200, **{"request-budget": 20})
    gh.rate_limit(290, reset_in=3000)

    runs = list(backfill(repository))

    assert list(dict.fromkeys(run.says for run in runs)) == [
        "paused at `request-budget`",
        "paused to leave some rate limit for others",
        "finished",
    ]
    assert runs[0].opened == 3
