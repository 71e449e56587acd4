"""Seeded schedules of faults, run through the real command line against the fake GitHub.

    process        one command, stopped before each of its requests and each question to a model
    machine        a runner or a laptop: its files, and what the oracle knows that they must hold
    configuration  the settings, and the team's changes to their topics
    reviewers      plants reviews, and remembers what each should come to
    forgers        plants what must never count
    maintainers    acts on Thrice's issues
    commands       comments `/thrice` on them, and judges what became of it
    models         scripted language models
    mishaps        what happens to a request
    oracle         the invariants, judged from what was planted and not by Thrice's own logic
    verdicts       the oracle's own count of whether a habit goes on
    shown          reads an issue's text for the oracle
    schedule       mixes all of these, by a seed

To see one schedule step by step: python benchmarks/faults.py --replay SEED
"""
