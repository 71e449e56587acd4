"""A short run of the simulation. benchmarks/faults.py runs thousands of schedules."""

import pytest

from benchmarks.protections import SWITCHES
from tests.simulation.schedule import play
from thrice.reviews import trust


@pytest.mark.parametrize("seed", [*range(40), 195, 249, 332, 804, 817, 831, 842, 864, 900, 990, 1258, 1856, 2640])
def test_a_schedule_keeps_every_invariant(seed):
    outcome = play(seed)
    assert outcome.invariant is None, "\n".join(outcome.log[-120:])


def test_a_seed_fixes_the_schedule():
    def requests_of(outcome):
        return [line for line in outcome.log if line.startswith("      ")]

    first = requests_of(play(1))
    assert first == requests_of(play(1)) != requests_of(play(2))


def test_the_oracle_notices_a_missing_protection(monkeypatch):
    monkeypatch.setattr(trust, "was_edited_by_other", lambda _: False)
    assert "no forgery is counted" in (play(seed).invariant for seed in range(200))


@pytest.mark.parametrize("protection", SWITCHES)
def test_each_protection_that_the_benchmark_switches_off_still_exists(protection):
    for switch in SWITCHES[protection]:
        assert hasattr(switch.getter(), switch.attribute)
