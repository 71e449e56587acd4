"""Seeded schedules of faults against the fake GitHub, and the proof that they can fail.

    python benchmarks/faults.py [--schedules 1000] [--jobs N] [--part all|schedules|protections] [--replay SEED]

First every schedule must keep every invariant. Then each protection is switched off in turn, and schedules run in
batches until one batch notices. The exit code is 1 after a violation, or if a protection goes unnoticed.
"""

import argparse
import os
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The workers already use every core.

from benchmarks.protections import SWITCHES
from tests.simulation.schedule import play

BATCH = 10


def play_without(protection, seed):
    with ExitStack() as stack:
        for switch in SWITCHES[protection] if protection else ():
            stack.enter_context(switch)
        return play(seed)


def summary_of(seed):
    began, outcome = time.process_time(), play(seed)
    return outcome.invariant and outcome.log[-1], outcome.fired, time.process_time() - began


def run_schedules(pool, seeds):
    """The seeds that broke an invariant."""
    fired, seconds, broken = Counter(), 0, set()
    for seed, (violation, counts, spent) in zip(seeds, pool.map(summary_of, seeds), strict=True):
        fired.update(counts)
        seconds += spent
        if violation:
            broken.add(seed)
            print(f"Seed {seed}: {violation[:300]}", flush=True)
    print("| What happened | Times |\n|---|--:|")
    for name, count in sorted(fired.items()):
        print(f"| {name} | {count:,} |")
    print(f"\n{len(seeds):,} schedules, {len(broken)} with a violation, in {seconds:.0f} s of CPU.\n", flush=True)
    return broken


def try_without(protection, seeds):
    violated, tried = Counter(), 0
    while tried < len(seeds) and not violated:
        batch = seeds[tried : tried + BATCH]
        tried += len(batch)
        violated.update(filter(None, (play_without(protection, seed).invariant for seed in batch)))
    return violated, tried


def run_protections(pool, seeds, names):
    """Returns those whose absence no schedule noticed."""
    unnoticed = []
    print("| Switched off | Schedules | Violations |\n|---|--:|---|")
    for name, (violated, tried) in zip(names, pool.map(try_without, names, [seeds] * len(names)), strict=True):
        found = "; ".join(f"{invariant} ({count})" for invariant, count in violated.most_common())
        print(f"| {name} | {tried} | {found or 'UNNOTICED'} |", flush=True)
        unnoticed += [] if violated else [name]
    return unnoticed


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--schedules", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--part", choices=("all", "schedules", "protections"), default="all")
    parser.add_argument("--without", action="append", choices=SWITCHES, metavar="PROTECTION", help="Only these.")
    parser.add_argument("--replay", type=int, metavar="SEED", help="Print one schedule, request by request.")
    options = parser.parse_args()
    if options.replay is not None:
        outcome = play_without(options.without and options.without[0], options.replay)
        print("\n".join(outcome.log))
        return bool(outcome.invariant)
    seeds = range(options.first_seed, options.first_seed + options.schedules)
    with ProcessPoolExecutor(options.jobs) as pool:
        broken = options.part != "protections" and run_schedules(pool, seeds)
        if broken or options.part == "schedules":  # A schedule that fails anyway shows nothing about a protection.
            return bool(broken)
        return bool(run_protections(pool, seeds, options.without or list(SWITCHES)))


if __name__ == "__main__":
    sys.exit(main())
