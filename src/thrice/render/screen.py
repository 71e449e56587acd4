"""Lines for a terminal or a log. Everything passes through here, so no text is ever read as markup or a command."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from thrice.render.escaping import plain
from thrice.render.phrases import RECENT_WEEKS, sparkline

_WIDEST = 110
_NARROWEST = 20
_ASCII_PUNCTUATION = str.maketrans({"…": "...", "·": "-", "’": "'", "‘": "'", "“": '"', "”": '"', "—": "-", "–": "-"})


class Screen:
    def __init__(self, console: Console) -> None:
        self._console = console
        self.width = min(console.width, _WIDEST)

    def text(self, words: str, style: str = "") -> Text:
        return Text(self._encodable(plain(words)), style=style)

    def join(self, *parts: Text) -> Text:
        return Text(self._encodable(" · "), style="").join(part for part in parts if part)

    def trend(self, weekly: Sequence[int]) -> Text:
        """A sparkline, or the counts as digits where the encoding has no bars."""
        counts = weekly[-RECENT_WEEKS:]
        marks = sparkline(counts)
        if self._encodable(marks) != marks:
            marks = "".join("." if count == 0 else str(count) if count < 10 else "+" for count in counts)
        return Text.assemble(*((mark, "cyan" if count else "dim") for mark, count in zip(marks, counts, strict=True)))

    def line(self, text: Text | None = None, indent: int = 0) -> None:
        """Never wrapped, so that an id or a link can be copied whole."""
        text = Text.assemble(" " * indent, text or "")
        text.rstrip()
        # Wrapping can break `std::move` just before its colons, and the Actions runner skips leading spaces.
        if text.plain.lstrip().startswith("::"):
            split = text.plain.index("::") + 1
            text = Text.assemble(text[:split], " ", text[split:])
        self._console.print(text, soft_wrap=True)

    def wrap(self, text: Text, width: int) -> list[Text]:
        lines = list(text.wrap(self._console, max(width, _NARROWEST), overflow="fold"))
        for line in lines:
            line.rstrip()
        return lines

    def paragraph(self, words: str | Text, style: str = "", indent: int = 0) -> None:
        text = self.text(words, style) if isinstance(words, str) else words
        for line in self.wrap(text, self.width - indent):
            self.line(line, indent)

    def heading(self, title: str, aside: str = "") -> None:
        self.line()
        self.paragraph(Text.assemble(self.text(title, "bold"), " ", self.text(aside, "dim")))

    def snippet(self, source: str, indent: int) -> None:
        for row in source.rstrip().splitlines():
            self.line(self.text(row, "green"), indent + len(row) - len(row.lstrip()))

    def verbatim(self, lines: str, indent: int, style: str = "") -> None:
        """Lines that are already safe, with their spacing kept."""
        for row in lines.split("\n"):
            self.line(Text(self._encodable(row), style=style), indent)

    def table(
        self,
        columns: Sequence[str],
        rows: Sequence[Sequence[Text]],
        notes: Sequence[Sequence[Text]] = (),
        wide: int = 0,
    ) -> None:
        """A column whose title starts with `>` is aligned right. The `wide` one wraps, and a row's notes go below it.

        Rich's tables cannot let a note span columns, and would fold a long topic id in the middle.
        """
        titles = [self.text(column.removeprefix(">"), "dim") for column in columns]
        widths = [max(cell.cell_len for cell in cells) for cells in zip(titles, *rows, strict=True)]
        others = sum(widths) - widths[wide] + 2 * (len(widths) - 1)
        widths[wide] = min(widths[wide], max(self.width - others, _NARROWEST))
        indent = sum(widths[:wide]) + 2 * wide
        for cells, row_notes in zip([titles, *rows], [(), *(notes or [()] * len(rows))], strict=True):
            first, *rest = self.wrap(cells[wide], widths[wide])
            padded = []
            for index, (column, width) in enumerate(zip(columns, widths, strict=True)):
                cell = first if index == wide else cells[index]
                gap = " " * (width - cell.cell_len)
                padded.append(Text.assemble(gap, cell) if column.startswith(">") else Text.assemble(cell, gap))
            self.line(Text("  ").join(padded))
            for line in [*rest, *row_notes]:
                self.line(line, indent)

    def _encodable(self, words: str) -> str:
        encoding = self._console.encoding
        try:
            words.encode(encoding)
        except UnicodeEncodeError:
            # What stands in for a character must not complete a command, so it is never the empty string.
            return words.translate(_ASCII_PUNCTUATION).encode(encoding, "replace").decode(encoding)
        return words
