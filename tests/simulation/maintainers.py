"""Acts on Thrice's issues. Each action returns something false if it was not possible."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from .reviewers import TRUE_WORDS

_MARKER = re.compile(r"<!-- thrice:topic .*-->")


@dataclass(eq=False)
class Filed:
    """An issue that Thrice made, and what people have done to it."""

    issue: object
    word: str
    process: object
    topic_id: str
    # What maintainers have called it since a run last settled the matter. The title must hold one of them.
    names: list = field(default_factory=list)
    title: str | None = None  # A maintainer's, until a command may have replaced it.
    notes: list = field(default_factory=list)
    is_stripped: bool = False
    is_set_apart: bool = False  # Reopened by a maintainer, which says that it is no duplicate.
    is_joined: bool = False  # A maintainer has closed it as a duplicate, or another as a duplicate of it.
    reopened_at: list = field(default_factory=list)  # By Thrice.
    is_told: bool = False  # Of a relapse since the latest close.
    written_at: datetime | None = None  # The counts in its body were read no earlier.

    @property
    def stands(self):
        return not (self.issue.gone or self.is_stripped)

    @property
    def is_open(self):
        return self.stands and self.issue.state == "open"


class Maintainers:
    def __init__(self, gh, rng, reviewers, filed):
        self._gh, self._rng, self._reviewers, self._filed = gh, rng, reviewers, filed

    def _act(self, action, fits=lambda filed: True):
        fitting = [filed for filed in self._filed if filed.stands and fits(filed)]
        if fitting:
            action(self._rng.choice(fitting))
        return fitting

    def _close(self, **how):
        def close(filed):
            self._gh.close(filed.issue, **how)
            filed.is_told = False
            for each in self._filed if "duplicate_of" in how else ():
                each.is_joined |= each is filed or each.issue is how["duplicate_of"]

        return self._act(close, lambda filed: filed.is_open and filed.issue is not how.get("duplicate_of"))

    def close_as_completed(self):
        return self._close(reason="completed")

    def cure(self):
        """A fix that works. Two habits always stay, so that reviewers have something to say."""

        def cure(filed):
            self._gh.close(filed.issue)
            filed.is_told = False
            self._reviewers.cured.add(filed.word)

        return len(self._reviewers.cured) < 2 and self._act(cure, lambda filed: filed.is_open)

    def close_as_not_planned(self):
        return self._close(reason="not_planned")

    def close_as_duplicate(self):
        return self._gh.issues and self._close(duplicate_of=self._rng.choice(self._gh.issues))

    def reopen(self):
        def reopen(filed):
            self._gh.reopen(filed.issue)
            filed.is_set_apart = True

        taken = {filed.word for filed in self._filed if filed.is_open}
        return self._act(reopen, lambda filed: filed.word not in taken)

    def retitle(self):
        def retitle(filed):
            filed.names.append(self._gh.retitle(filed.issue, f"Our own words of {self._gh.now:%j %H %M %S}").title)
            filed.title = filed.issue.title

        return self._act(retitle)

    def relabel(self):
        return self._act(lambda filed: self._gh.relabel(filed.issue, "backlog"))

    def add_a_note(self):
        def add(filed):
            filed.notes.append(note := f"Plan number {len(filed.notes) + 1} is a lint rule.")
            parts = self._rng.choice(((note, filed.issue.body), (filed.issue.body, note)))
            self._gh.edit(filed.issue, "\n\n".join(parts))

        return self._act(add)

    def lock(self):
        return self._act(lambda filed: self._gh.lock(filed.issue))

    def delete_issue(self):
        return self._act(lambda filed: self._gh.delete(filed.issue))

    def transfer_issue(self):
        return self._act(lambda filed: self._gh.transfer(filed.issue))

    def remove_marker(self):
        def remove(filed):
            self._gh.edit(filed.issue, _MARKER.sub("", filed.issue.body))
            filed.is_stripped = True

        return self._act(remove)

    def relapse(self):
        def relapse(filed):
            for _ in range(2):
                self._gh.advance(minutes=1)
                self._reviewers.inline(self._gh.add_pull(), filed.word)

        return self._act(relapse, lambda filed: filed.issue.state == "closed" and filed.word in TRUE_WORDS)
