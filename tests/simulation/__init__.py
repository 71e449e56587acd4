"""Seeded schedules of faults, run through the real command line against the fake GitHub.

    process      one command, stopped before each of its requests
    machine      a runner or a laptop: its files, and what the oracle knows that they must hold
    reviewers    plants reviews, and remembers what each should come to
    forgers      plants what must never count
    maintainers  acts on Thrice's issues
    mishaps      what happens to a request
    oracle       the invariants, judged from what was planted and not by Thrice's own logic
    schedule     mixes all of these, by a seed

To see one schedule step by step: python benchmarks/faults.py --replay SEED
"""
