"""The user's changes to topics: merging, renaming, guidance and muting."""

from collections.abc import Callable, Sequence

from thrice.settings import TopicSetting
from thrice.topics.drafts import Draft
from thrice.topics.rules import defines

# Finds the topic without an issue that an id from an earlier report now stands for.
Successor = Callable[[str], Draft | None]


def adjust(drafts: Sequence[Draft], rules: Sequence[TopicSetting], successor: Successor) -> list[Draft]:
    """The topics that remain. A rule for a topic that does not exist does nothing."""
    by_id = {draft.id: draft for draft in drafts}
    named = list(dict.fromkeys(id_ for rule in rules for id_ in (rule.id, *rule.merge)))
    aliased = {alias: draft for draft in drafts for alias in draft.aliases}
    for id_ in named:
        if id_ not in by_id and (draft := successor(id_)):
            if draft.id in named:
                draft.aliases.add(id_)
            else:
                del by_id[draft.id]
                draft.id = id_
            by_id[id_] = draft

    def merge(source: Draft, target: Draft) -> None:
        if source is not target:
            _fold(source, target)
            by_id.update({id_: target for id_, draft in by_id.items() if draft is source})

    # An issue remembers its merges, and a topic that it absorbed may still be defined or have an issue of its own.
    for alias, draft in sorted(aliased.items()):
        by_id.setdefault(alias, by_id[draft.id])
        merge(by_id[alias], by_id[draft.id])
    for rule in rules:
        for id_ in rule.merge:
            if id_ in by_id:
                merge(by_id[id_], by_id.setdefault(rule.id, Draft(rule.id, "discovered")))
    # Later changes overwrite earlier ones, so a topic's own rule comes last, and the user's after a preset's.
    applied = [(by_id[rule.id], rule) for rule in reversed(rules) if rule.id in by_id]
    for draft, rule in sorted(applied, key=lambda pair: pair[0].id == pair[1].id):
        # A topic that the user defined and then merged away does not rename the one that took it in.
        if rule.name and (rule.id == draft.id or not defines(rule)):
            draft.name, draft.named_by = rule.name, "user"
        draft.guidance = rule.guidance or draft.guidance
        draft.muted |= rule.mute
    return list(dict.fromkeys(by_id.values()))


def _fold(source: Draft, target: Draft) -> None:
    target.rows += source.rows
    target.examples += source.examples
    target.keywords += source.keywords
    target.aliases = (target.aliases | source.aliases | {source.id}) - {target.id}
    if target.origin == "discovered" and source.origin != "discovered":
        target.origin, target.name, target.named_by, target.kind = (
            source.origin,
            source.name,
            source.named_by,
            source.kind,
        )
