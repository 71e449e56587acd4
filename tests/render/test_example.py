"""The example archive and its picture. If a change breaks these, run scripts/make-example."""

import json
from pathlib import Path
from xml.etree import ElementTree

from thrice.archive.file_store import read_archive
from thrice.archive.merging import Archive
from thrice.archive.records.issues import Tracked
from thrice.settings import DEFAULT_ARCHIVE, Settings
from thrice.tracking.ledger import read_ledger
from thrice.tracking.survey import Surveyor
from thrice.tracking.window import Window

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / DEFAULT_ARCHIVE


def test_it_is_small_and_says_that_it_is_invented():
    assert EXAMPLE.stat().st_size < 100_000
    assert "invented example" in json.loads(EXAMPLE.read_bytes().splitlines()[0])["note"]


def test_no_issue_can_be_filed_from_it():
    archive = Archive(read_archive(EXAMPLE, print))
    assert {(record.repo, record.verified) for record, _ in archive} == {("github.com/example/bookshop", False)}


def test_it_shows_an_open_topic_a_fix_that_worked_and_a_reviewer_to_tune():
    archive, settings = Archive(read_archive(EXAMPLE, print)), Settings()
    ledger = read_ledger(archive, settings)
    report = (
        Surveyor(ledger, settings, Window.ending(ledger.newest, settings.window_length))
        .survey(archive.all(Tracked))
        .report
    )
    tracked = [(entry.state, entry.effect and entry.effect.verdict) for entry in report.topics if entry.issue_number]
    assert tracked == [("open", None), ("fixed", "down")]
    assert len(report.mostly_rejected) == 1
    assert report.health == ()


def test_the_picture_is_only_shapes_and_text():
    picture = ElementTree.parse(ROOT / "docs" / "report.svg")
    assert {element.tag.partition("}")[2] for element in picture.iter()} == {"svg", "title", "rect", "text"}
