"""From the markers that are wanted to the writes that bring the issues there."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from thrice.issue_state.marker import Marker
from thrice.issue_state.reading import Editable, Existing
from thrice.plan.drafting import named
from thrice.plan.writes import CloseDuplicate, Open, Reopen, Update, Write
from thrice.render import issue as wording
from thrice.tracking.effect import Aftermath
from thrice.tracking.ledger import Ledger
from thrice.tracking.recurrence import QUOTES_SHOWN, one_for_each_pull
from thrice.tracking.survey import Survey

_FORGOTTEN_KEPT = 500
_UNDERSTUDIES = 200


class Wants(Struct):
    new: dict[str, Marker] = {}  # By topic id.
    changed: dict[int, Marker] = {}  # By issue number.
    relapses: set[int] = set()
    held_back: dict[str, str] = {}


def difference(
    found: Survey, wants: Wants, existing: Existing, ledger: Ledger
) -> tuple[list[Write], dict[int, frozenset[int]], list[str]]:
    """A plan's writes, published comments and warnings."""
    forgotten = tuple(sorted(existing.forgotten)[-_FORGOTTEN_KEPT:])
    unrecorded = set(forgotten).difference(*(each.marker.forgotten for each in existing.editable.values()))
    topic_of = {each.issue: id_ for id_, family in found.families.items() for each in family.issues}
    nodes = existing.nodes | {r.comment_id: r.node_id for each in ledger.rounds for r in each.reviews if r.node_id}

    def sealed(marker: Marker) -> Marker:
        held = tuple((id_, nodes[id_]) for id_ in sorted(marker.published) if id_ in nodes)
        return replace(marker, forgotten=forgotten, nodes=held)

    writes: list[Write] = []
    markers: list[tuple[str, Marker]] = []
    warnings = [
        f"Issue {number} has a Thrice marker that this version cannot read, so no topic is filed. "
        "Upgrade Thrice, or delete the marker's line."
        for number in existing.unreadable
    ] + [
        f"Issue {number} is not updated: its marker is damaged or from a later version. Restore it, or upgrade Thrice."
        for number in existing.frozen
    ]
    for number, ours in sorted(existing.editable.items()):
        id_ = topic_of[number]
        marker = wants.changed.get(number) or ours.marker.without(existing.withdrawn)
        if not marker.name:
            marker = named(marker, found.entries[id_].topic)
        is_surplus = number in (each.issue for each in found.families[id_].surplus)
        if marker != ours.marker or is_surplus or unrecorded:
            if is_surplus:
                write: Update = _close(id_, ours, sealed(marker), found.families[id_].primary.issue)
            elif number in wants.relapses:
                marker, comment, comment_marker = _relapse(marker, found.aftermaths[id_])
                update = asdict(_update(id_, ours, sealed(marker)))
                write = Reopen(**update, comment=comment, comment_marker=comment_marker)
            else:
                write = _update(id_, ours, sealed(marker))
            if len(write.body) > wording.MAX_BODY_LENGTH:
                warnings.append(f"Issue {number} is too long to update. Move what was added to it into a comment.")
                continue
            writes.append(write)
            unrecorded = set()
        markers.append((id_, marker))
    for id_, marker in wants.new.items():
        writes.append(Open(id_, wording.title_of(marker.name), wording.body_of(sealed(marker))))
        markers.append((id_, marker))
    published: dict[int, frozenset[int]] = {}
    for id_, marker in markers:
        quotable = [each.comment_id for each in found.entries[id_].topic.members if each.comment_id and each.quotable]
        published |= dict.fromkeys(marker.published, frozenset(quotable[:_UNDERSTUDIES]))
    return writes, published, warnings


def _update(id_: str, ours: Editable, marker: Marker) -> Update:
    issue = ours.issue
    # A title that a maintainer changed is theirs.
    is_renamed = marker.name != ours.marker.name and issue.title == wording.title_of(ours.marker.name)
    title = wording.title_of(marker.name) if is_renamed else None
    unquote = frozenset(ours.marker.told).difference(marker.told)
    return Update(id_, issue.number, wording.body_of(marker, issue.body), title, unquote)


def _close(id_: str, ours: Editable, marker: Marker, original: int) -> CloseDuplicate:
    update = _update(id_, ours, marker)
    update = replace(update, body=f"Duplicate of #{original}.\n\n{update.body}")
    return CloseDuplicate(**asdict(update), original=original)


def _relapse(marker: Marker, after: Aftermath) -> tuple[Marker, str, str]:
    """The marker with what the comment quotes, the comment, and the comment's own marker."""
    quotes = [wording.quote_of(finding) for finding in one_for_each_pull(after.since)[:QUOTES_SHOWN]]
    told = tuple(dict.fromkeys((*marker.told, *(quote.comment_id for quote in quotes if quote.comment_id))))
    return (
        replace(marker, relapsed=True, told=told),
        wording.relapse_comment(after.effect, len({finding.pull_key for finding in after.since}), quotes),
        wording.relapse_marker(after.effect.closed_at),
    )
