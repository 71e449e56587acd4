"""The output of `thrice effect`."""

from collections.abc import Sequence
from datetime import datetime

from thrice.render import json_report, verdict
from thrice.render.escaping import plain
from thrice.render.phrases import describe_effect, plural
from thrice.tracking.report import TopicReport


def as_json(entries: Sequence[TopicReport]) -> str:
    topics = [
        {"id": entry.topic.id, "name": entry.topic.name, "effect": json_report.effect_fields(entry.effect)}
        for entry in entries
    ]
    return json_report.dumps({"topics": topics}, indent=2)


def as_text(entries: Sequence[TopicReport], since: datetime, *, only_judged: bool) -> str:
    """`only_judged` counts the topics that are too early to judge, rather than listing them."""
    shown = [
        (each, each.effect)
        for each in entries
        if each.effect and not (only_judged and each.effect.verdict == "too early")
    ]
    parts = [f"PRs opened since {since:%Y-%m-%d %H:%M} UTC, against the reviews before."]
    parts += (
        f"{plain(entry.topic.name)} ({entry.topic.id})\n"
        f"  {verdict.headline(effect)}. {verdict.interpret(effect)}\n"
        f"  {describe_effect(effect, 'before')}."
        for entry, effect in shown
    )
    if left_out := len(entries) - len(shown):
        parts.append(f"Too early to judge: {plural(left_out, 'topic')}. Name one to see its figures.")
    if not entries:
        parts.append("There is no topic in this window.")
    if only_judged and len(shown) > 1:
        parts.append(
            "Among many topics a few fall by chance, so look at the one that your change was meant to prevent."
        )
    return "\n\n".join((*parts, verdict.METHOD))
