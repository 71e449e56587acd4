"""Makes topics of the groups that are left."""

from collections import Counter
from collections.abc import Sequence

from thrice.topics import catalogue
from thrice.topics.discovering.groups import Group
from thrice.topics.drafts import Draft, Drafts
from thrice.topics.naming.ids import new_id
from thrice.topics.naming.profiles import Profile, Profiles
from thrice.topics.pool import SAMPLE, Pool


def kind_of(draft: Draft, profile: Profile, profiles: Profiles) -> catalogue.Kind | None:
    anchor = draft.anchor
    if kind := catalogue.by_id(anchor.kind if anchor and anchor.kind else draft.id):
        return kind
    # A language model that has read the findings is believed over the built-in one, also when it names no kind.
    if anchor and anchor.examples:
        # By the examples, so that the kind does not come and go with the findings.
        seen = None if any(each.label for each in anchor.examples) else profiles.kind_of(anchor.examples)
    else:
        seen = draft.label.catalogue if draft.label else profile.kind
    return catalogue.by_id(seen) if seen else None


def add_discovered(
    drafts: Drafts, groups: Sequence[Group], holders: dict[int, Draft], pool: Pool, profiles: Profiles
) -> None:
    """What no topic holds of each group is a topic, if it is two findings or more."""
    sizes = Counter(holders.values())
    found = []
    for group in groups:
        rows = [row for row in group.rows if row not in holders]
        if len(rows) > 1:
            taken = Counter(holders[row] for row in group.rows if row in holders)
            cut_from = {each.id for each, n in taken.items() if _overlap(n, sizes[each], len(group.rows))}
            examples = tuple(pool.findings[row] for row in rows[:SAMPLE])
            found.append(Draft("", "discovered", rows, label=group.label, examples=examples, cut_from=cut_from))
    found.sort(key=lambda draft: (-len(draft.rows), draft.rows[0]))
    issues_names = {draft.anchor.name for draft in drafts if draft.anchor}
    for draft, profile in zip(found, profiles.of([draft.rows for draft in found]), strict=True):
        kind = kind_of(draft, profile, profiles)
        if kind and not (kind.broad or kind.id in drafts or kind.name in issues_names):
            draft.id = kind.id
        else:
            draft.id = new_id(profile, drafts)
        holders |= dict.fromkeys(draft.rows, drafts.setdefault(draft))


def _overlap(shared: int, topic: int, group: int) -> bool:
    """One stray finding does not make a group the rest of a topic."""
    return shared > 1 and (4 * shared >= group or 2 * shared >= topic)
