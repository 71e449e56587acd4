"""From findings to topics: the user's, then those that have an issue, then discovered ones."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence

from thrice.model import Anchor, Finding, Topic
from thrice.settings import Settings
from thrice.topics.presets import rules_of
from thrice.topics.rules import Matcher, defines


def group(findings: Sequence[Finding], settings: Settings, anchors: Sequence[Anchor] = ()) -> tuple[Topic, ...]:
    rules = rules_of(settings)
    matcher = Matcher(rules)
    pinned = {id_: a.id for a in anchors for id_ in (*a.quoted, *(e.id for e in a.examples))}
    members: dict[str, list[Finding]] = {
        id_: [] for id_ in [r.id for r in rules if defines(r)] + [a.id for a in anchors]
    }
    names = {a.id: a.name for a in anchors}
    rest = []
    for finding in sorted(findings, key=lambda f: f.id):
        hit = matcher.by_words(finding)
        if rule := hit[0] if hit else matcher.by_path(finding):
            members[rule.id].append(finding)
        else:
            rest.append(finding)
    for found in _discover(rest) if settings.discovery and len(rest) > 1 else [[f] for f in rest]:
        if owner := next((pinned[f.id] for f in found if f.id in pinned), None):
            members[owner] += found
        elif len(found) > 1 and found[0].quotable:
            slug = "-".join(re.findall("[a-z]+", found[0].title.lower())[:5])[:60] or "topic"
            id_ = f"{slug}-{hashlib.sha256(found[0].id.encode()).hexdigest()[:6]}"
            members[id_], names[id_] = found, found[0].title
    by_id = {rule.id: rule for rule in reversed(rules)}
    tracked = {a.id for a in anchors}
    return tuple(
        Topic(
            id=id_,
            name=(by_id[id_].name if id_ in by_id else None) or names.get(id_, id_),
            origin="user" if id_ in by_id else "tracked" if id_ in tracked else "discovered",
            named_by="user" if id_ in by_id else "reviewer",
            members=tuple(found),
            likeness=(1.0,) * len(found),
            muted=id_ in by_id and by_id[id_].mute,
        )
        for id_, found in sorted(members.items())
    )


def _discover(findings: list[Finding]) -> list[list[Finding]]:
    import numpy as np
    from scipy.cluster.hierarchy import fcluster, linkage

    from thrice.topics.embedding import embed

    vectors = embed([re.sub("`[^`]*`", "", f"{f.title} {f.title} {f.text}").lower() for f in findings])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    vectors -= vectors.mean(axis=0) * len(vectors) / (len(vectors) + 20) + 1e-6
    rows = defaultdict(list)
    for row, label in enumerate(fcluster(linkage(vectors, "average", "cosine"), 0.68, "distance")):
        rows[label].append(row)
    return [[findings[r[n]] for n in np.argsort(-vectors[r] @ vectors[r].mean(axis=0))] for r in rows.values()]
