"""How well findings are grouped, beside the scikit-learn baseline at its best cut for each set.

    python benchmarks/quality.py CORPUS_FOLDER [--resample N] [--held-out N]

Each whole set goes through `thrice import --any-bot` and `thrice findings --window all` with default settings.
"""

import argparse
import json
import random
import runpy
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import baseline
from msgspec.structs import replace
from topic_corpus import imported, labels_of, load, sets_in, thrice

from thrice.model import Finding
from thrice.settings import Settings
from thrice.topics.grouping import group
from thrice.topics.likeness import likeness_of
from thrice.tracking.ledger import read_ledger

Scores = Mapping[str, float]
Scorer = Callable[[str, Mapping[int, object]], Scores]

COLUMNS = ("precision", "recall", "f1", "top10")
BASELINE_CUTS = (0.8, 0.84, 0.88, 0.9, 0.92, 0.94, 0.96)
LEAST_PRECISION = 0.58
# The constants that were chosen by their scores, and the ranges that were open to them.
FITTED = {
    "terms.TITLE_WEIGHT": (1.0, 2.5),
    "terms.CODE_WEIGHT": (0.1, 1.0),
    "terms.REPEAT_POWER": (0.1, 0.7),
    "features.PAIR_WEIGHT": (0.1, 1.0),
    "features.THEMES": (0.0, 0.4),
    "features.THEME_COUNT": (32, 128),
    "features.MEANING": (0.05, 0.4),
    "features.KINDS": (0.0, 0.25),
    "features.KIND_SHARPNESS": (4.0, 16.0),
    "features.FILE_TYPE": (0.0, 0.12),
    "clustering.NEIGHBOURS": (4, 12),
    "clustering.PULL": (0.2, 0.8),
    "clustering.PULL_FLOOR": (0.0, 0.25),
    "clustering.CUT": (0.45, 0.7),
    "clustering.CUT_UNMOVED": (0.35, 0.55),
}


def show(title: str, by_set: Mapping[str, Scores]) -> None:
    print(f"\n{title:<44}" + "".join(f"{column:>11}" for column in COLUMNS))
    for name, scores in (*by_set.items(), ("mean", averaged(list(by_set.values())))):
        print(f"  {name:<42}" + "".join(f"{scores[column]:>11.3f}" for column in COLUMNS), flush=True)


def averaged(scores: Sequence[Scores]) -> Scores:
    return {column: mean(each[column] for each in scores) for column in COLUMNS}


def by_comment(pairs: Sequence[tuple[int, object]]) -> dict[int, object]:
    """A labelled comment stands for its first finding."""
    return dict(reversed(pairs))


def grouped(findings: Sequence[Finding]) -> dict[int, object]:
    likeness_of.cache_clear()
    topic_of = {member.id: topic.id for topic in group(findings, Settings()) for member in topic.members}
    return by_comment([(finding.comment_id, topic_of.get(finding.id)) for finding in findings])


def best_baseline(name: str, rows: Sequence[dict], score: Scorer) -> Scores:
    groupings = baseline.groupings([f"{row['title']} {row['text']}" for row in rows], BASELINE_CUTS)
    comments = [row["comment_id"] for row in rows]
    scores = (score(name, by_comment(list(zip(comments, labels, strict=True)))) for labels in groupings)
    return max(scores, key=lambda each: each["f1"])


def resampled(findings: Sequence[Finding], labelled: Mapping[int, object], seed: int) -> list[Finding]:
    """New ids, and a sixth of the unlabelled findings left out: it shows how much of a score is chance."""
    dice = random.Random(seed)
    kept = (finding for finding in findings if finding.comment_id in labelled or dice.random() > 1 / 6)
    return [replace(finding, id=f"{seed}/{finding.id}") for finding in kept]


def held_out(findings: Mapping[str, Sequence[Finding]], score: Scorer, trials: int) -> dict[str, Scores]:
    """For each set, the scores of the random constants that do best on the other sets."""
    dice = random.Random(0)
    results = []
    for _ in range(trials):
        with ExitStack() as stack:
            for constant, (low, high) in FITTED.items():
                value = dice.randint(low, high) if isinstance(low, int) else dice.uniform(low, high)
                stack.enter_context(patch(f"thrice.topics.{constant}", value))
            results.append({name: score(name, grouped(each)) for name, each in findings.items()})

    def merit(result: Mapping[str, Scores], left_out: str) -> tuple[bool, float]:
        others = averaged([scores for name, scores in result.items() if name != left_out])
        return others["precision"] >= LEAST_PRECISION, others["f1"] + others["top10"] / 20

    return {name: max(results, key=lambda result: merit(result, name))[name] for name in findings}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--scorer", type=Path, help="a file with score_topics(); ../tools/score.py from the corpus")
    parser.add_argument("--resample", type=int, default=0, metavar="N", help="also average N perturbed copies")
    parser.add_argument("--held-out", type=int, default=0, metavar="N", help="also refit from N random trials")
    options = parser.parse_args()
    labels = {name: labels_of(options.corpus, name) for name in sets_in(options.corpus)}
    score_topics = runpy.run_path(str(options.scorer or options.corpus / "../tools/score.py"))["score_topics"]

    def score(name: str, topic_of: Mapping[int, object]) -> Scores:
        return score_topics(labels[name], topic_of)

    rows, findings = {}, {}
    with tempfile.TemporaryDirectory() as temporary:
        for name in labels:
            archive = imported(options.corpus, name, Path(temporary))
            lines = thrice(archive.parent, "findings", "--window", "all", "--format", "jsonl", "--archive", archive)
            rows[name] = [json.loads(line) for line in lines.split("\n") if line]
            findings[name] = read_ledger(load(archive), Settings()).findings

    topics = {name: by_comment([(row["comment_id"], row["topic"]) for row in rows[name]]) for name in labels}
    show("Thrice", {name: score(name, topics[name]) for name in labels})
    show("Baseline, at its best cut for each set", {name: best_baseline(name, rows[name], score) for name in labels})
    if options.resample:
        copies = {
            name: [resampled(findings[name], labels[name], n) for n in range(options.resample)] for name in labels
        }
        scores = {name: averaged([score(name, grouped(copy)) for copy in copies[name]]) for name in labels}
        show(f"Thrice, mean of {options.resample} perturbed copies", scores)
    if options.held_out:
        show("Thrice, constants fitted on the other sets", held_out(findings, score, options.held_out))


if __name__ == "__main__":
    main()
