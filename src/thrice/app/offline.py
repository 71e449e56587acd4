"""Archives to reports, with no request to GitHub."""

import difflib
from collections.abc import Sequence
from pathlib import Path

from thrice.app.feedback import Feedback
from thrice.archive.file_store import read_archive
from thrice.archive.merging import Archive
from thrice.archive.records.issues import Tracked
from thrice.errors import InputError
from thrice.model import Finding, Topic
from thrice.settings import Settings
from thrice.tracking.ledger import read_ledger
from thrice.tracking.report import TopicReport
from thrice.tracking.survey import Survey, find_topics, survey
from thrice.tracking.window import Window


class Reading:
    """One or more archives, in a window that ends at their newest round."""

    def __init__(self, paths: Sequence[Path], settings: Settings, feedback: Feedback) -> None:
        archive = Archive(entry for path in paths for entry in read_archive(path, feedback.warn))
        self._settings = settings
        self._tracked = archive.all(Tracked)
        self._ledger = read_ledger(archive, settings)
        self._window = Window.ending(self._ledger.newest, settings.window_length)

    def survey(self) -> Survey:
        return survey(self._ledger, self._settings, self._tracked, self._window, ends_at_newest_round=True)

    def findings(self) -> list[tuple[Finding, Topic | None]]:
        topics, _ = find_topics(self._ledger, self._settings, self._tracked)
        topic_of = {finding.id: topic for topic in topics for finding in topic.members}
        return [(each, topic_of.get(each.id)) for each in self._ledger.findings if self._window.holds(each.at)]

    def look_up(self, name: str) -> TopicReport | list[tuple[Finding, Topic | None]]:
        """A topic by its id or an alias, or findings by their id or their comment's."""
        entries = self.survey().entries
        for entry in entries.values():
            if name in (entry.topic.id, *entry.topic.aliases):
                return entry
        topic_of = {finding.id: entry.topic for entry in entries.values() for finding in entry.topic.members}
        if findings := [each for each in self._ledger.findings if name in (each.id, str(each.comment_id))]:
            return [(finding, topic_of.get(finding.id)) for finding in findings]
        close = [id_ for id_ in entries if id_.startswith(name)] or difflib.get_close_matches(name, entries, n=1)
        raise InputError(
            f"No topic or finding has the id `{name}`.",
            (f"Did you mean `{close[0]}`?" if close else "`thrice report` and `thrice findings` list the ids.")
            + " For an id from an issue, `thrice run --report-only` reads the issues into the archive.",
        )
