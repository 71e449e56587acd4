"""What stands where a title would and is none: a row of labels, a bare category, a location, a banner, a verdict."""

import re
from typing import NamedTuple

from thrice.reviews.labels import LEVEL, unadorned

_CATEGORY_WORD = (
    "functional|correctness|maintainability|readability|reliability|stability|availability|performance|scalability"
    "|security|privacy|quality|integrity|integration|compatibility|accessibility|usability|efficiency|robustness"
    "|concurrency|observability|compliance|architecture|design|documentation|docs|testing|logic|logical|syntax|style"
    "|code|data|runtime|best|practices?|general|other|potential|possible|likely|refactor|refactoring|codebase|verification|agent"
    "|bugs?|issues?|errors?|problems?|risks?|concerns?|findings?|defects?|smells?|vulnerability|suggestions?"
    "|suggested changes?|improvements?|enhancement|recommendation|observation|quick win|heavy lift|low value"
    "|poor tradeoff|assertive|pre-existing|outside diff|severity(?: level)?|priority|impact|effort|confidence|category"
)
_FILE = r"(?:[\w@.+/-]{1,300}\.[A-Za-z]\w{0,9}|[\w@.+/-]{0,300}(?:Docker|Make)file)"
_LINES = r"[0-9]{1,9}(?:[-–]L?[0-9]{1,9})?"
_LOCATION = (
    rf"(?:(?:file|location|path|in|at):? )?`?(?:{_FILE}(?::L?|#L){_LINES}|(?=[\w@.+-]{{0,99}}/){_FILE})`?"
    rf"|(?:(?:file|location|path):|in) `?{_FILE}`?|(?:(?:on|at) )?(?:lines?:? |L){_LINES}"
    r"|(?:in )?(?:commit )?`?(?=[a-f]{0,39}[0-9])[0-9a-f]{7,40}\b`?"
)
_GAP = r"(?:[^\w\n]|_|\band\b)*+"
_FIELD = (
    r"(?:category|type|kind|effort|confidence|tags?): [\w.%/&-]{1,30}(?: (?:& )?(?-i:[A-Z])[\w-]{1,30}\b(?!:)){0,2}"
)
_ALERT = r"(?<=\[!)(?:note|tip|caution)"
_ONLY_LABELS = re.compile(
    rf"{_GAP}(?:(?:{_LOCATION}|{_FIELD}|{_ALERT}|(?:{LEVEL}|{_CATEGORY_WORD})\b){_GAP}){{1,14}}+", re.I
)
_RATING_OR_PLACE = re.compile(rf"{_GAP}(?:(?:{_LOCATION}|{LEVEL}\b){_GAP}){{1,4}}+", re.I)
_BARE_CATEGORY = re.compile(
    r"(?:[A-Za-z-]+ ){1,2}(?:error|issue|bug|risk|concern|vulnerability|problem|violation|smell|defect|flaw):?", re.I
)
_INSTRUCTS = re.compile(
    r"(?:fix|avoid|handle|check|return|wrap|log|report|missing|ignored|un\w+ed|\w+ (?:the|an?))\b", re.I
)
_BANNER = re.compile(
    r"(?:[A-Z][\w.-]* ){1,4}(?:Review|Reviewer|Bot|Scan|Audit|Analysis|Findings?)(?: (?:by|from) [\w -]{1,30}"
    r"| \([\w -]{1,30}\))?"
    r"|(?i:(?:automated|automatic|ai|code|security|pr|pull request) (?:\w+ )?review(?: (?:by|from) [\w -]{1,30}| \w+)?)"
)
_VERDICT = re.compile(
    r"(?:(?:verdict|status|result): )?(?:(?:\w+ )?(?:changes?|revisions?) (?:are )?(?:recommended|requested"
    r"|required|suggested"
    r"|needed|advised)"
    r"|request(?:ing|ed)? changes|needs? (?:a |some |more |human )?(?:closer look|changes|work|attention"
    r"|revisions?|review)"
    r"|approv(?:e|ed|al)(?: recommended| with \w+)?|(?:not )?(?:ready|safe) (?:to|for) (?:merge|approve)"
    r"|do not merge|not ready|please revise)\W*",
    re.I,
)
_DIVIDER = re.compile(r"`[^`]{1,300}+`|(?P<divider> ?[·•∙▪◦●▸›│｜] ?| \| )")
_WEAK_DIVIDER = re.compile(r"`[^`]{1,300}+`|(?P<divider> [/—–-] |\] ?\[)")
_JOINT = re.compile(r"`[^`]{1,300}+`|(?P<divider>: | [—–/-] )")
_TRAILING = re.compile(
    rf" (?:[(\[]{LEVEL}[)\]]|`{_FILE}:{_LINES}`(?<![a-z] `)(?: ▶\ufe0f?)"
    rf"|[(\[]?(?:severity|priority): ?{LEVEL}[)\]]?\.?)$",
    re.I,
)
_STYLED = re.compile(r"\*\*.+?\*\*|\*[^*]++\*|\b_[^_]++_\b|<(kbd|b|strong|em|i)>.+?</\1>")
_TAG = re.compile(r"<[^<>]*+>")
_LONGEST = 400
_CELL_WORDS = 4


class Split(NamedTuple):
    labels: str
    rest: str


def is_verdict(text: str) -> bool:
    return bool(_VERDICT.fullmatch(unadorned(text)))


def is_bare_category(text: str) -> bool:
    """ "Logic Error" or "Crash risk": it says what sort of thing is wrong, and not what."""
    return bool(_BARE_CATEGORY.fullmatch(text)) and not _INSTRUCTS.match(text)


def is_labels(line: str) -> bool:
    """Whether a line holds nothing but labels. A row of short cells does, whatever its words."""
    if len(line) > _LONGEST:
        return False
    if _is_known(line):
        return True
    cells = _cells(line, _DIVIDER)
    if len(cells) == 1 and len(weak := _cells(line, _WEAK_DIVIDER)) > 2 and any(map(_is_known, weak)):
        cells = weak
    unknown = [cell for cell in cells if not _is_known(cell)]
    # One unknown cell beside a severity or a place may be a short title.
    is_row = len(unknown) > 1 or sum(not _RATING_OR_PLACE.fullmatch(cell) for cell in cells) > 1
    return len(cells) > 1 and (not unknown or (is_row and all(map(_is_short, unknown))))


def is_styled_row(source: str) -> bool:
    """Whether a line's markup sets several short names apart, with any marks between them."""
    if len(source) > 4 * _LONGEST or re.search(r"\w", _STYLED.sub("", source)):
        return False
    cells = [unadorned(_TAG.sub("", found[0]).strip("*_ ")) for found in _STYLED.finditer(source)]
    unknown = [cell for cell in cells if not _is_known(cell)]
    is_named = len(cells) > 2 or (len(unknown) < 2 and all(cell.istitle() for cell in unknown))
    return len(cells) > 1 and is_named and all(map(_is_short, unknown))


def split_labels(title: str) -> Split:
    """Takes the labels off both ends of a title, as in `High · Close the socket · a.py:4`."""
    if is_labels(title):
        return Split(title, "")
    cells = _cells(title, _DIVIDER)
    kept = [index for index, cell in enumerate(cells) if not _is_known(cell)]
    if 0 < len(kept) < len(cells):
        kept = [index for index in kept if not _is_short(cells[index])] or kept
        labels = [*cells[: kept[0]], *cells[kept[-1] + 1 :]]
        title = " · ".join(cells[kept[0] : kept[-1] + 1]) if labels else title
    else:
        labels = []
    while len(parts := _cells(title, _JOINT, 1)) > 1 and _RATING_OR_PLACE.fullmatch(parts[0]):
        labels.append(parts[0])
        title = parts[1]
    if found := _TRAILING.search(title):
        labels.append(found[0])
        title = title[: found.start()]
    return Split(" · ".join(labels), unadorned(title) if labels else title)


def _is_known(text: str) -> bool:
    text = unadorned(text)
    return bool(_ONLY_LABELS.fullmatch(text) or _BANNER.fullmatch(text) or _VERDICT.fullmatch(text))


def _is_short(cell: str) -> bool:
    words = re.findall(r"\w[\w'’-]*", cell)
    is_phrase = re.search(r"[.!?。]$|\b(?:the|an?|is|are|to|in|not?)\b|`.+ |. `|[\u3040-\u9fff]{9}", cell)
    return len(words) <= _CELL_WORDS and not is_phrase


def _cells(line: str, divider: re.Pattern[str], most: int = 20) -> list[str]:
    """Split outside code spans."""
    cells: list[str] = []
    start = 0
    for found in divider.finditer(line):
        if found["divider"] and len(cells) < most:
            cells.append(line[start : found.start()])
            start = found.end()
    return [cell.strip() for cell in (*cells, line[start:]) if cell.strip()]
