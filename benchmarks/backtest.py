"""What stored code adds to an archive, and the time of `thrice backtest --pattern` beside `thrice report`.

    python benchmarks/backtest.py CORPUS_FOLDER

Uses the set `mixed`. Times are processor time of a whole process, the least of several runs.
"""

import argparse
import json
import resource
import tempfile
from pathlib import Path

from topic_corpus import thrice

PATTERN = r"\b(?:console\.log|print(?:ln|f)?)\s*\(|catch\s*(?:\([^)]*\))?\s*\{\s*\}"
# One topic of every finding. It also spares `report` the grouping, so it is the hardest comparison.
ONE_TOPIC = "discovery: false\ntopics: [{id: all, paths: ['**']}]\n"


def seconds(folder: Path, *arguments: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    thrice(folder, *arguments)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare_sizes(dump: Path, folder: Path) -> None:
    (folder / "no-code.yml").write_text("keep-code: false\n")
    thrice(folder, "import", "--any-bot", "--archive", "with.jsonl", dump)
    thrice(folder, "import", "--any-bot", "--archive", "without.jsonl", "--settings", "no-code.yml", dump)
    with_code, without = ((folder / name).stat().st_size for name in ("with.jsonl", "without.jsonl"))
    print(
        f"Code takes the archive from {without:,} to {with_code:,} bytes: {with_code / without - 1:+.0%} (limit: +50%)"
    )


def compare_times(folder: Path, repeats: int, *settings: str) -> None:
    common = ("--archive", "with.jsonl", "--window", "all", *settings)
    topic = json.loads(thrice(folder, "report", "--format", "json", *common))["topics"][0]["id"]
    backtest = ("backtest", topic, "--pattern", PATTERN, *common)
    found = json.loads(thrice(folder, *backtest, "--format", "json"))
    runs = [(seconds(folder, "report", *common), seconds(folder, *backtest)) for _ in range(repeats)]
    report_time, backtest_time = map(min, zip(*runs, strict=True))
    print(
        f"{found['tested']:,} findings of the topic and {found['others']:,} others: backtest {backtest_time:.2f} s, "
        f"report {report_time:.2f} s, {backtest_time / report_time:.2f} times as long (limit: 1.5)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "one-topic.yml").write_text(ONE_TOPIC)
        compare_sizes(options.corpus.resolve() / "mixed.jsonl", folder)
        compare_times(folder, options.repeats)
        compare_times(folder, options.repeats, "--settings", "one-topic.yml")


if __name__ == "__main__":
    main()
