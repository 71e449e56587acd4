"""Ways in which a vendor might change its layout. Each rewrites a comment's markup and none changes a finding."""

import re
from collections.abc import Callable

Mutation = Callable[[str], str]

_ITALIC_ROW = re.compile(r"(?<![\w`])_[^\w\s][^\n_|]{1,40}_(?: \| _[^\n_|]{1,40}_)*(?=[ \t]*$)", re.M)
_BADGE = re.compile(r"\*\*<sub><sub>!\[(P[0-9]) Badge\]\([^)]*\)</sub></sub> +([^\n]*?)\*\*")
_GEMINI = re.compile(r"\A!\[(critical|high|medium|low)\]\([^)]*\)\s*")
_COUNT = re.compile(r"(<summary>)([^<\n]+?) \(([0-9]+)\)(</summary>)")
_SECTION = re.compile(
    r"Nitpick comments|Duplicate comments|Outside diff range comments|Comments suppressed due to low confidence"
    r"|Additional Comments(?= \()"
)
_FILE_FOLD = re.compile(r"<summary>[^<\s]+ \([0-9]+\)</summary><blockquote>\n")


def renamed(name: str) -> Mutation:
    return lambda body: _SECTION.sub(name, body)


def counted(form: str) -> Mutation:
    return lambda body: _COUNT.sub(lambda found: found[1] + form.format(name=found[2], n=found[3]) + found[4], body)


def restyled(cell: str, joint: str, extra: tuple[str, ...] = ()) -> Mutation:
    def row(labels: list[str]) -> str:
        return joint.join(cell.format(label) for label in (*labels, *extra))

    def mutate(body: str) -> str:
        body = _ITALIC_ROW.sub(lambda found: row([part.strip("_") for part in found[0].split(" | ")]), body)
        body = _BADGE.sub(lambda found: f"{row([found[1]])}\n\n**{found[2]}**", body)
        return _GEMINI.sub(lambda found: f"{row([found[1].title()])}\n\n", body)

    return mutate


def moved(form: str) -> Mutation:
    """The severity of an inline comment, put where `form` has it."""

    def mutate(body: str) -> str:
        if found := _BADGE.match(body):
            title, level, rest = f"**{found[2]}**", found[1], body[found.end() :]
        elif found := _GEMINI.match(body):
            title, level, rest = "", found[1].title(), body[found.end() :]
        elif found := re.match(r"_[^\n]*?(Critical|Major|Minor|Trivial)_[^\n]*\n\n(\*\*[^\n]*\*\*)(?=\n)", body):
            title, level, rest = found[2], found[1], body[found.end() :]
        else:
            return body
        if (not title and "{bare}" in form) or len(_ITALIC_ROW.findall(body)) > 1:
            return body
        return form.format(title=title, bare=title.strip("*"), level=level, rest=rest.strip())

    return mutate


def _folded(summary: str, text: str) -> str:
    return f"<details>\n<summary>{summary}</summary>\n\n{text}\n\n</details>"


def _fold_in_files(body: str) -> str:
    parts = _FILE_FOLD.split(body)
    if "> <details>" in body:
        return body
    opened = [part.replace("</blockquote></details>", "</details>\n</blockquote></details>", 1) for part in parts[1:]]
    heads = [f"{head}<details>\n<summary>Show</summary>\n" for head in _FILE_FOLD.findall(body)]
    return parts[0] + "".join(head + part for head, part in zip(heads, opened, strict=True))


# For review bodies and conversation comments.
OF_SUMMARIES: dict[str, Mutation] = {
    "section renamed: Smaller remarks": renamed("Smaller remarks"),
    "section renamed: Worth a look": renamed("Worth a look"),
    "section renamed: Polish": renamed("Polish"),
    "count: name: N": counted("{name}: {n}"),
    "count: N name": counted("{n} {name}"),
    "count: name [N]": counted("{name} [{n}]"),
    "count: name · N items": counted("{name} · {n} items"),
    "count: in a tag": counted("<b>{name}</b> <kbd>{n}</kbd>"),
    "count: none": counted("{name}"),
    "fold: around the summary": lambda body: _folded("Full report", body),
    "fold: inside each file": _fold_in_files,
}
OF_LABELS: dict[str, Mutation] = {
    "labels: bold, with dots": restyled("**{}**", " · "),
    "labels: code spans": restyled("`{}`", " "),
    "labels: brackets": restyled("[{}]", " "),
    "labels: keys": restyled("<kbd>{}</kbd>", " "),
    "labels: unknown ones added": restyled("**{}**", " • ", ("Team Orbit", "Second pass")),
    "labels: unknown ones, with slashes": restyled("*{}*", " / ", ("Team Orbit", "Second pass")),
}
OF_INLINE: dict[str, Mutation] = {
    "severity: before the title": moved("**{level} · {bare}**\n\n{rest}"),
    "severity: after the title": moved("**{bare} ({level})**\n\n{rest}"),
    "severity: under the title": moved("{title}\n\n_{level}_\n\n{rest}"),
    "severity: last": moved("{title}\n\n{rest}\n\n**Severity:** {level}"),
    "severity: in fine print": moved("{title}\n\n{rest}\n\n<sub>Priority: {level}</sub>"),
    "fold: around the comment": lambda body: _folded("Details", body),
    "banner: a heading": lambda body: f"### Orbit Sentinel\n\n{body}",
    "banner: a sentence": lambda body: f"Our nightly pass took a close look at this hunk.\n\n{body}",
    "footer": lambda body: f"{body}\n\nTeams on the Orbit plan get deeper insight into every commit they push.",
}
