"""Chooses the lint rules to suggest for a kind of mistake, from the files in which it was found."""

from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath

from thrice.model import Remedy
from thrice.topics.catalogue import by_id
from thrice.topics.catalogue.tools import ANY, TOOLS

_MOST = 3
_SUFFIXES = {
    "C#": ".cs .csproj",
    "C/C++": ".c .cc .cpp .cxx .h .hh .hpp .hxx",
    "Dockerfile": ".containerfile .dockerfile",
    "Go": ".go",
    "Java": ".java",
    "JavaScript": ".cjs .js .jsx .mjs",
    "Markdown": ".markdown .md",
    "Python": ".py .pyi",
    "Rust": ".rs",
    "Shell": ".bash .sh",
    "TypeScript": ".cts .mts .ts .tsx",
}
_BY_SUFFIX = {suffix: language for language, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_JSX_RULES = ("jsx-a11y/", "react/")


def remedies_for(kind_id: str | None, paths: Iterable[str]) -> tuple[Remedy, ...]:
    """At most three remedies, the most frequent language first. Give a path once for each finding in it."""
    kind = by_id(kind_id) if kind_id else None
    if kind is None or not (files := [PurePosixPath(path.lower()) for path in paths if path]):
        return ()
    has_jsx = any(file.suffix in (".jsx", ".tsx") for file in files)
    found: dict[str, Remedy] = {}  # By snippet, since one command can serve two languages.
    for language in (*_main_languages(files), ANY):
        for tool in TOOLS:
            rules = [rule for rule in tool.rules(kind) if has_jsx or not rule.startswith(_JSX_RULES)]
            if tool.language == language and rules:
                remedy = tool.remedy(rules)
                found.setdefault(remedy.snippet, remedy)
    return _share_out(list(found.values()))


def _share_out(remedies: list[Remedy]) -> tuple[Remedy, ...]:
    """Gives each language one place before any gets a second, and keeps the order."""
    turn = {r: sum(other.language == r.language for other in remedies[:i]) for i, r in enumerate(remedies)}
    chosen = sorted(remedies, key=turn.__getitem__)[:_MOST]
    return tuple(remedy for remedy in remedies if remedy in chosen)


def _main_languages(files: list[PurePosixPath]) -> list[str]:
    counts = Counter(map(_language, files))
    top = max(counts.values())
    # A stray is a lone file beside three or more in one language, or under a tenth of that language.
    fewest = max(2, top / 10) if top >= 3 else 1
    return sorted((name for name, count in counts.items() if count >= fewest), key=lambda name: (-counts[name], name))


def _language(file: PurePosixPath) -> str:
    """A language that no tool serves is named by its suffix, because it can still make another a stray."""
    if file.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[file.suffix]
    if file.suffix in (".yaml", ".yml") and (file.stem == "action" or file.parent.match(".github/workflows")):
        return "GitHub Actions"
    if file.name.partition(".")[0] in ("containerfile", "dockerfile") and file.suffix != ".dockerignore":
        return "Dockerfile"
    if file.name in ("go.mod", "go.sum"):
        return "Go"
    if file.name == "pyproject.toml" or file.match("requirements*.txt"):
        return "Python"
    return file.suffix
