"""A comment as a list of blocks. Markdown and HTML give the same blocks, and `<details>` holds its own."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal, TypeVar

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from thrice.reviews.inline import Inline, read_inline
from thrice.reviews.limits import MAX_NESTING, Budget, check_nesting

Kind = Literal["text", "heading", "rule", "code", "comment", "fold"]
_Found = TypeVar("_Found")

_STRUCTURE = re.compile(
    r"``[^\n]{1,300}?``|`[^`]{1,500}+`|(?P<comment><!--)"
    r"|<(?P<end>/?)(?P<tag>details|summary|blockquote|table|thead|tbody|t[rdh]|[uod]l|li|d[dt]|div|pre|p|hr|h[1-6])"
    r"(?:\s[^<>]*+)?/?>",
    re.I,
)
_BARE_FENCE = re.compile(r"`{3,}\s*")


@dataclass
class Block:
    kind: Kind
    source: str  # Of a fold, its summary.
    budget: Budget = field(repr=False)
    level: int = 0  # Of a heading.
    depth: int = 0  # How many lists it is in, within its fold.
    marker: str = ""  # "-" or "1." on the first block of a list item.
    quoted: bool = False
    row: int = 0  # Table rows are numbered through the comment from 1.
    lines: range = range(0)  # Of a code block, in the source.
    children: list["Block"] = field(default_factory=list)

    @cached_property
    def inline(self) -> Inline:
        """Read on demand, since most of a long review is boilerplate that nobody asks about."""
        return Inline("") if self.kind in ("code", "comment", "rule") else read_inline(self.source, self.budget)

    @property
    def text(self) -> str:
        return self.inline.text


def read_blocks(source: str, budget: Budget) -> list[Block]:
    tokens: list[Token] = []
    budget.spend(5 + source.count("\n") // 4)
    _PARSER.block.parse(source, _PARSER, {"budget": budget}, tokens)
    budget.spend(len(tokens) // 2)
    builder = _Builder(source, budget)
    for token in tokens:
        builder.take(token)
    return builder.root


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Every block in reading order, those inside folds too."""
    for block in blocks:
        yield block
        if block.children:
            yield from walk(block.children)


def split_at(blocks: Sequence[Block], starts: Sequence[int]) -> list[list[Block]]:
    """The runs of blocks from each start to the next."""
    return [list(blocks[start:end]) for start, end in pairwise([*starts, len(blocks)])]


def split_by(
    blocks: Sequence[Block], opens: Callable[[Block], _Found | Literal[False] | None]
) -> list[tuple[_Found, list[Block]]]:
    """The runs that begin wherever `opens` finds something, each with what it found."""
    heads = {index: found for index, block in enumerate(blocks) if (found := opens(block))}
    return list(zip(heads.values(), split_at(blocks, list(heads)), strict=True))


class _Builder:
    def __init__(self, source: str, budget: Budget) -> None:
        self.budget = budget
        self.closed = {name.lower() for name in re.findall(r"</(\w+)", source)}
        self.root: list[Block] = []
        self.folds: list[tuple[Block, int, int]] = []  # Each with the list and quote depth outside it.
        self.lists: list[str] = []
        self.marker = ""
        self.level = self.quotes = self.rows = self.row = 0
        self.in_summary = self.in_pre = False

    def take(self, token: Token) -> None:
        if token.type in ("inline", "html_block"):
            self._split(token.content, is_html=token.type == "html_block")
        elif token.type in ("fence", "code_block"):
            self._add("code", token.content).lines = range(*token.map or (0, 0))
        elif token.tag == "blockquote":
            self.quotes += token.nesting
        else:
            self._tag(token.tag, opens=token.nesting >= 0)

    def _add(self, kind: Kind, source: str = "") -> Block:
        fold, lists, quotes = self.folds[-1] if self.folds else (None, 0, 0)
        depth = max(0, len(self.lists) - lists)
        block = Block(kind, source, self.budget, self.level, depth, "", self.quotes > quotes, self.row)
        if kind != "comment":
            block.marker, self.marker = self.marker, ""
        (fold.children if fold else self.root).append(block)
        return block

    def _split(self, source: str, is_html: bool) -> None:
        start = position = 0
        while "<" in source and (found := _STRUCTURE.search(source, position)):
            self.budget.spend()
            position = found.end()
            tag = (found["tag"] or "").lower()
            if found["comment"]:
                end = source.find("-->", position)
                end = len(source) if end < 0 else end
                self._text(source[start : found.start()])
                self._add("comment", source[position:end].strip())
                start = position = end + 3
            elif tag and (is_html or tag in self.closed or tag == "hr"):  # Otherwise prose that names a tag.
                self._text(source[start : found.start()])
                self._tag(tag, opens=not found["end"])
                start = position
        self._text(source[start:])

    def _text(self, source: str) -> None:
        if not (source := source.strip()):
            return
        if self.in_pre:
            self._add("code", source)
        elif self.in_summary:
            fold = self.folds[-1][0]
            fold.source = f"{fold.source}\n{source}" if fold.source else source
        else:
            self._add("heading" if self.level else "text", source)

    def _tag(self, tag: str, opens: bool) -> None:
        match tag:
            case "details":
                self.in_summary = self.in_pre = False
                if opens:
                    self.folds.append((self._add("fold"), len(self.lists), self.quotes))
                    check_nesting(len(self.folds))
                elif self.folds:
                    self.folds.pop()
            case "summary":
                self.in_summary = opens and bool(self.folds)
            case "pre":
                self.in_pre = opens
            case "ul" | "ol" if opens:
                self.lists.append("-" if tag == "ul" else "1.")
            case "ul" | "ol":
                del self.lists[-1:]
            case "li":
                self.marker = self.lists[-1] if opens and self.lists else ""
            case "tr":
                self.rows += opens
                self.row = self.rows if opens else 0
            case "hr":
                self._add("rule")
            case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
                self.level = int(tag[1]) if opens else 0


def _meter(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    budget = state.env["budget"]
    budget.spend()
    if len(state.tokens) // 2 > budget.left:  # A table makes many tokens in one step.
        budget.spend(len(state.tokens))
    check_nesting(state.level // 2)  # A list takes two levels.
    return False


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _diff_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads a diff of Markdown to its end. A fence among its context lines, one space in, does not close it."""
    if _line(state, start).rstrip() != "```diff":
        return False
    indent = state.sCount[start]
    for number in range(start + 1, end):
        state.env["budget"].spend(number % 8 == 0)
        if state.sCount[number] < indent and not state.isEmpty(number):
            break
        if state.sCount[number] != indent + 1 and _line(state, number).startswith("```"):
            if not _BARE_FENCE.fullmatch(_line(state, number)):
                break
            state.line = number + 1
            token = state.push("fence", "code", 0)
            token.content, token.map = state.getLines(start + 1, number, indent, True), [start, state.line]
            return True
    return False


def _stray_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Skips the closing fence of a suggestion that an inner fence already closed. It would hide what follows."""
    if not _BARE_FENCE.fullmatch(_line(state, start)):
        return False
    following = state.skipEmptyLines(start + 1)
    if following >= end or not _line(state, following).startswith(("</details>", "</blockquote>")):
        return False
    state.line = start + 1
    return True


# Bots put `---` right under prose and write `[P1]: text`, meaning neither a heading nor a link definition.
_PARSER = MarkdownIt("commonmark", {"maxNesting": 4 * MAX_NESTING}).enable("table").disable(["lheading", "reference"])
_PARSER.block.ruler.before("table", "meter", _meter, {"alt": ["paragraph", "blockquote", "list"]})
_PARSER.block.ruler.before("fence", "diff_fence", _diff_fence)
_PARSER.block.ruler.before("fence", "stray_fence", _stray_fence)
