"""Whether comments still exist. No list tells of a deletion."""

from collections.abc import Iterable, Mapping, Set

from thrice.archive.records.reviews import Review
from thrice.github import comments
from thrice.github.repository import Repository


class Existence:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._still_there: set[int] = set()

    def missing(
        self, comment_ids: Set[int], reviews: Iterable[Review], in_markers: Mapping[int, str], *, one_by_one: bool
    ) -> set[int]:
        """Those that were deleted. `one_by_one` allows a request for each that GraphQL cannot answer for."""
        comment_ids = comment_ids - self._still_there
        if not comment_ids:
            return set()
        records = {each.comment_id: each for each in reviews if each.comment_id in comment_ids}
        node_of = {**in_markers, **{id_: each.node_id for id_, each in records.items() if each.node_id}}
        by_node = {node_of[id_]: id_ for id_ in sorted(comment_ids) if id_ in node_of}
        nodes = comments.missing_nodes(self._repository, list(by_node))
        asked = set() if nodes is None else set(by_node.values())
        missing = {by_node[node] for node in nodes or ()}
        for id_ in sorted(records.keys() - asked) if one_by_one else ():
            asked.add(id_)
            if comments.get_comment(self._repository, records[id_].surface, id_, records[id_].pr) is None:
                missing.add(id_)
        self._still_there |= asked - missing
        return missing
