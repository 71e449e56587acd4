"""What a store holds, and what it must write to hold an archive too."""

from thrice.archive.forgetting import scrub
from thrice.archive.lines import Entry
from thrice.archive.merging import Archive
from thrice.archive.records.keeping import Coverage


class Holdings:
    """A store's files, line for line: superseded versions stay, since the archive is append-only."""

    def __init__(self, files: dict[str, list[Entry]]) -> None:
        self.files = files
        self.archive = Archive(entry for entries in files.values() for entry in entries)

    def take(self, archive: Archive, *, coverage_alone: bool = False) -> tuple[list[Entry], set[str]]:
        """The lines to append, and the files rewritten because they held forgotten words."""
        archive.merge(self.archive)
        lacking = self.archive.lacks(archive)
        rewritten = set()
        if archive.forgotten:
            for name, entries in self.files.items():
                scrubbed = [scrub(entry, archive.forgotten) for entry in entries]
                if scrubbed != entries:
                    self.files[name] = scrubbed
                    rewritten.add(name)
        if not (coverage_alone or archive.coverage_is_news) and all(isinstance(entry.record, Coverage) for entry in lacking):
            return [], rewritten
        return self.archive.merge(lacking), rewritten
