"""What a comment without findings says about its review, in words that reviewers share."""

import re

from thrice.model import ReviewStatus
from thrice.reviews.labels import unadorned

_FINDINGS = r"(?:issues?|findings?|problems?|bugs?|concerns?|comments?|suggestions?|regressions?|blockers?|vulnerab\w+)"
_NO_FINDINGS = rf"\b(?:no|zero|0) (?:[\w\[\]/,-]{{1,20}} ){{0,4}}{_FINDINGS}\b"
_CLEAN = re.compile(
    rf"{_NO_FINDINGS}|\b(?:did ?n[o’']t|do ?n[o’']t|could ?n[o’']t) (?:find|see|identify|spot) any"
    r"|\bfound (?:nothing|none)\b|\bnothing (?:to (?:report|flag|add|fix|change)|found)|\blgtm\b"
    r"|\blooks? (?:good|great)\b|\bfindings: (?:none|0|\[\])|\b(?:verdict|recommendation):\W{1,4}approve",
    re.I,
)
_NOTHING = re.compile(
    r"(?:none|n/a|0|nothing)(?: (?:found|identified|noted|detected|to report))?[.!]?(?:\s[—–-] .*)?$"
    r"|(?:issues|findings): (?:none|0)\b"
    rf"|{_NO_FINDINGS}(?:[.!]|$| [—–-]| (?:were |was )?(?:found|identified|detected|noted|here|remain|in this|with))",
    re.I,
)
_SKIPPED = re.compile(
    r"\b(?:reached|exceeded|hit|used up|out of) (?:[\w'-]{1,20} ){0,4}(?:limits?|quota|credits)\b"
    r"|\b(?:rate|usage|spend(?:ing)?) limit (?:exceeded|reached|hit)|\bquota (?:exceeded|reached|exhausted)"
    r"|\breview (?:was |has been )?(?:skipped|failed|cancell?ed|timed out)|\bskipp(?:ed|ing) (?:\w+ ){0,2}review"
    r"|\b(?:unable to|not able to|(?:was|is)n[’']t able to|could ?n[o’']t|cannot|failed to)"
    r" (?:\w+ ){0,3}(?:review|summary)"
    r"|\btoo (?:large|big|many files) (?:\w+ ){0,2}review|\blarger than the review limit"
    r"|\b(?:diff|pr|pull request) is too (?:large|big)|\bencountered an error|\btrial (?:has )?(?:ended|expired)",
    re.I,
)
_PENDING = re.compile(
    r"\breview (?:is )?(?:in progress|under ?way|started|queued)|\b(?:is|am|i[’']m|currently) (?:working|reviewing)\b"
    r"|\b(?:preparing|starting|generating) (?:\w+ ){0,2}(?:review|suggestions)|\b(?:reviewing|analy[sz]ing)[^.]{0,40}"
    r"(?:\.\.\.|…)|\bwork in progress|\blooking for bugs",
    re.I,
)


def notice(text: str) -> ReviewStatus | None:
    """Whether a comment's opening says that the review did not run, or has not finished."""
    return "skipped" if _SKIPPED.search(text) else "pending" if _PENDING.search(text) else None


def says_clean(text: str) -> bool:
    return bool(_CLEAN.search(text))


def is_nothing(text: str) -> bool:
    """Whether an item only fills an empty section, as "None." does."""
    return bool(_NOTHING.match(unadorned(text)[:300]))
