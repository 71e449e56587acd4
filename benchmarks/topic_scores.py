"""Scores a grouping of findings against labels."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from statistics import fmean

from topic_corpus import ONE_OFF

RECURRING = 3  # Pull requests.

Labels = Mapping[int, tuple[str, str]]  # The pull request and the habit, by comment id.


def by_comment(rows: Sequence[dict], values: Iterable[Hashable]) -> dict[int, Hashable]:
    """A labelled comment stands for its first finding."""
    return dict(reversed([(row["comment_id"], value) for row, value in zip(rows, values, strict=True)]))


def score_topics(labels: Labels, topic_of: Mapping[int, Hashable | None]) -> dict[str, float]:
    """B-cubed scores over findings on different pull requests, and how many of the ten widest topics are good.

    A finding's precision is the share of its topic that has its habit, and its recall is the share of its habit that
    is in its topic. A topic is good if it recurs and most of it is one habit that no wider topic has.
    """
    topics = _grouped((topic_of.get(comment), comment) for comment in labels)
    habits = _grouped((None if habit == ONE_OFF else habit, comment) for comment, (_, habit) in labels.items())
    precisions, recalls = [], []
    for comment, (pull, habit) in labels.items():
        grouped, alike = (
            {other for other in members if labels[other][0] != pull}
            for members in (topics.get(topic_of.get(comment), ()), habits.get(habit, ()))
        )
        if grouped:
            precisions.append(len(grouped & alike) / len(grouped))
        if alike:
            recalls.append(len(grouped & alike) / len(alike))
    precision, recall = fmean(precisions or [0]), fmean(recalls or [0])

    reach = {topic: len({labels[comment][0] for comment in members}) for topic, members in topics.items()}
    found = set()
    for topic in sorted(topics, key=lambda topic: (-reach[topic], str(topic)))[:10]:
        [(habit, count)] = Counter(labels[comment][1] for comment in topics[topic]).most_common(1)
        if habit != ONE_OFF and 2 * count > len(topics[topic]) and reach[topic] >= RECURRING:
            found.add(habit)
    f1 = 2 * precision * recall / (precision + recall) if precision else 0
    return {"precision": precision, "recall": recall, "f1": f1, "top10": len(found)}


def is_rightly_named(kind: str, members_kinds: Iterable[str]) -> bool:
    """Whether no kind is commoner among a topic's labelled members."""
    counts = Counter(members_kinds)
    return counts[kind] == max(counts.values())


def _grouped(pairs: Iterable[tuple[Hashable | None, int]]) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for key, comment in pairs:
        if key is not None:
            groups[key].append(comment)
    return groups
