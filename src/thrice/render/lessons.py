"""Which recurring topics `thrice rules` covers and in whose words, and what would bring in each of the others."""

import re
from typing import NamedTuple

from thrice.model import Topic
from thrice.tracking.report import Report, TopicReport

_ORDERS = re.compile(
    r"^\W*(?:always|never|do not|don['’]t|avoid|use|prefer|keep|add|wrap|check|validate|handle|assert|pass|return|give"
    r"|make|put|move|remove|replace|write|name|import|document|ensure|require|guard|close|log|call|set|include)\s"
    r"|\b(?:must|should|shall)\b",
    re.I,
)
_ONE_CASE = re.compile(r"\b(?:this|these|here|lines? \d+)\b|[?…]\W*$", re.I)


class Allowed(NamedTuple):
    """What may go in. The catalogue's words and the user's always may."""

    quotes: bool
    model: bool
    limit: int


class Lesson(NamedTuple):
    entry: TopicReport
    name: str | None
    guidance: str | None
    quoted_rule: str | None


class Selection(NamedTuple):
    lessons: list[Lesson]
    left_out: list[tuple[TopicReport, str]]  # With the reason and the step, in rank order.


def select(report: Report, allowed: Allowed) -> Selection:
    recurring = [entry for entry in report.topics if entry.recurs]
    # Guidance that several topics share is given once, under a name if there is one.
    worded: dict[str, Lesson] = {}
    for lesson in filter(None, (_lesson(entry, allowed) for entry in recurring)):
        if _key(lesson) not in worded or (lesson.name and not worded[_key(lesson)].name):
            worded[_key(lesson)] = lesson
    places = {key: place for place, key in enumerate(worded, 1)}
    left_out = []
    for entry in recurring:
        if (found := _lesson(entry, allowed)) is None:
            left_out.append((entry, _step(entry, allowed)))
        elif places[_key(found)] > allowed.limit:
            left_out.append((entry, f"past the first {allowed.limit}. Pass --limit {places[_key(found)]}."))
    return Selection(list(worded.values())[: allowed.limit], left_out)


def _key(lesson: Lesson) -> str:
    return lesson.guidance or lesson.quoted_rule or lesson.entry.topic.id


def _lesson(entry: TopicReport, allowed: Allowed) -> Lesson | None:
    topic = entry.topic
    if topic.muted or entry.state == "muted" or (_is_doubtful(topic) and topic.guided_by != "user"):
        return None
    barred = {"reviewer"} if allowed.model else {"reviewer", "model"}
    name = None if topic.named_by in barred else topic.name
    guidance = None if topic.guided_by in barred else topic.guidance
    if name or guidance:
        return Lesson(entry, name, guidance, None)
    is_rule = topic.named_by == "reviewer" and _ORDERS.search(topic.name) and not _ONE_CASE.search(topic.name)
    return Lesson(entry, None, None, topic.name) if is_rule and allowed.quotes else None


def _is_doubtful(topic: Topic) -> bool:
    return (topic.vague or topic.objection is not None) and not topic.is_wanted


def _step(entry: TopicReport, allowed: Allowed) -> str:
    topic = entry.topic
    if topic.muted:
        return "muted. Take `mute` out of its settings."
    if entry.state == "muted":
        return f"muted. Reopen issue {entry.issue_number}."
    if _lesson(entry, allowed._replace(model=True)):
        return "worded by a model. Pass --include-model."
    if _lesson(entry, allowed._replace(quotes=True)):
        return "its rule is in a reviewer's words. Pass --include-quotes."
    reason = "not clearly one habit" if _is_doubtful(topic) else "no guidance"
    return f'{reason}. Add `{{id: {topic.id}, guidance: "..."}}` to `topics` in the settings.'
