"""Label an archive file, or the archive of a run."""

import os
from pathlib import Path

from thrice.app.consulting import Consultant
from thrice.app.feedback import Feedback
from thrice.app.labeller import Labeller
from thrice.archive.file_store import FileStore
from thrice.archive.merging import Archive
from thrice.errors import InputError
from thrice.settings import Settings
from thrice.tracking.ledger import read_ledger
from thrice.tracking.window import Window


class ArchiveFile:
    """Its window ends at its newest round, as a report's does."""

    def __init__(self, path: Path, settings: Settings, feedback: Feedback) -> None:
        if not path.is_file():
            raise InputError(
                f"There is no archive file at {path}.",
                "Make one with `thrice sync` or `thrice import`, or name yours with --archive.",
            )
        self._store = FileStore(path, feedback.warn)
        self._archive = Archive(self._store.archive)
        self._settings = settings

    def labeller(self, batch: int, *, redo_all_but: str | None = None) -> Labeller:
        ledger = read_ledger(self._archive, self._settings)
        window = Window.ending(ledger.newest, self._settings.window_length)
        findings = [each for each in ledger.findings if window.holds(each.at)]
        return Labeller(self._archive, findings, batch, redo_all_but=redo_all_but)

    def label(self, labeller: Labeller, consultant: Consultant) -> None:
        _require_writable(self._store, self._archive)
        labeller.label(consultant, lambda: self._store.save(self._archive))


def _require_writable(store: FileStore, archive: Archive) -> None:
    """An answer that cannot be kept would be paid for again. Saving nothing new tries only the folder and the lock."""
    store.save(archive)
    if not os.access(store.path, os.W_OK):
        raise InputError(f"Cannot write {store.path}, so the model was not asked.", "Mend the file's permissions.")
