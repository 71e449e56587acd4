"""Which paths a linter may take instructions from. A reviewed file is data, so it is never written to one."""

import re
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path, PurePosixPath
from posixpath import normpath

from thrice.checks.linters import Command
from thrice.checks.working_copy import DEPENDENCIES, WorkingCopy

_BY_NAME = re.compile(
    r"\..*|.*\.(?:toml|ini|cfg|conf|config|properties|pth|lock|gradle|kts|cmake|mk|props|targets|csproj|gemspec)"
    r"|.*[.-](?:config|conf)\.\w+|\w*(?:lint|shellcheck)\w*rc(?:\.\w+)?"
    r"|.*(?:config|lint|rule|package|composer|biome|deno|pom|compile_commands).*\.(?:jsonc?|json5|ya?ml|xml)"
    r"|(?:conftest|setup|noxfile|sitecustomize|usercustomize|dangerfile)\.\w+"
    r"|(?:gnu)?makefile|justfile|rakefile|gemfile|cmakelists\.txt|build\.rs|go\.(?:mod|sum|work)|gradlew|mvnw"
)
_DATA_AT_ROOT = re.compile(r"(?!action\.)[^/]*\.(?:jsonc?|json5|ya?ml|xml|neon)")
_GITHUBS_OWN = (".github/workflows/", ".github/actions/", ".github/scripts/")
_LOADS = re.compile(r"^.*(?:\b(?:import|require\w*|from|source|include|extends?|\w*plugins?)\b|^\s*\. ).*", re.M)
_PLUGINS = re.compile(r"^\s*(?:[\w-]*plugins|require|extends?|init-hook)\s*[=:]\s*(?:\[[^\]]*|.*(?:\n\s+\S.*)*)", re.M)
_SCRIPTS = (".py", ".js", ".cjs", ".mjs", ".ts", ".mts", ".rb", ".sh", ".bash", ".pl")
_WORD = re.compile(r"[\w-]+")


def looks_like_configuration(path: str) -> bool:
    path = path.casefold()
    *folders, name = path.split("/")
    is_hidden = any(each.startswith(".") for each in folders) and not path.startswith(_GITHUBS_OWN)
    is_dependency = any(each in DEPENDENCIES for each in folders)
    return is_hidden or is_dependency or bool(_BY_NAME.fullmatch(name) or _DATA_AT_ROOT.fullmatch(path))


class Configuration:
    """All that looks like configuration, the files that the command names, and the files that those load."""

    def __init__(self, command: Command, copy: WorkingCopy) -> None:
        self._copy = copy
        self._paths: set[str] = set()
        self._modules: set[tuple[str, str]] = set()  # A folder, and a name that may be imported from it.
        files = set(copy.files)
        for path, is_option in _named_by(command, copy.root):
            if path in files and (is_option or not command.is_known):
                self._add(path)
            elif is_option:
                self._paths.add(path.casefold())
        for flag, module in pairwise(command.words):
            if flag in ("-m", "-c") and "python" in command.words[0]:
                self._add_modules(".", {*_WORD.findall(module), *sys.stdlib_module_names})
        for path in filter(looks_like_configuration, copy.files):
            file = PurePosixPath(path)
            if command.program in file.name and file.suffix in _SCRIPTS:
                self._add(path)
            elif "/" not in path and file.suffix not in (*_SCRIPTS, ".lock"):
                self._add_loaded(" ".join(_PLUGINS.findall(copy.text(path))))

    def holds(self, path: str) -> bool:
        file = PurePosixPath(path.casefold())
        return looks_like_configuration(path) or any(
            str(each) in self._paths or (str(each.parent), each.name.partition(".")[0]) in self._modules
            for each in (file, *file.parents[:-1])
            if each == file or file.suffix in _SCRIPTS or str(each) in self._paths
        )

    def _add(self, path: str) -> None:
        if path.casefold() in self._paths:
            return
        self._paths.add(path.casefold())
        file, text = PurePosixPath(path), self._copy.text(path)
        loading = " ".join(_LOADS.findall(text))
        if file.suffix == ".py":  # A file beside a script comes before Python's own module of that name.
            self._add_modules(str(file.parent), {*_WORD.findall(loading), *sys.stdlib_module_names})
        self._add_loaded(loading)
        for other in self._copy.files:
            name = other.rpartition("/")[2]
            if "." in name and name in text and (other in text or PurePosixPath(other).parent == file.parent):
                self._add(other)

    def _add_modules(self, folder: str, names: set[str]) -> None:
        self._modules |= {(folder.casefold(), name.casefold()) for name in names}
        for path in self._copy.files:
            inside = path if folder == "." else path.removeprefix(f"{folder}/")
            if path.endswith(".py") and (folder == "." or inside != path) and re.split("[/.]", inside)[0] in names:
                self._add(path)

    def _add_loaded(self, loading: str) -> None:
        """By the last name in each path or dotted module, which errs towards too many."""
        words = {word.rpartition("/")[2] for word in re.findall(r"[\w./-]+", loading)}
        names = {part for word in words for part in word.split(".")} - set(sys.stdlib_module_names)
        for path in self._copy.files if names else ():
            file = PurePosixPath(path)
            name = file.parent.name if file.stem in ("index", "__init__") else file.stem
            if name in names and file.suffix in _SCRIPTS:
                self._add(path)


def _named_by(command: Command, root: Path) -> Iterator[tuple[str, bool]]:
    """Each word as a path, and whether it configures. Words inside a word count too, for `sh -c`."""
    words = [
        part for word in command.words for part in (word.split() if " " in word and not _is_in(root, word) else [word])
    ]
    for before, word in pairwise(["", *words]):
        option, _, value = word.rpartition("=") if word.startswith("-") else (before, "", word)
        path = normpath(value.strip("\"';").removeprefix(f"{root}/"))
        if path != ".":
            yield path, not before or bool(_CONFIGURES.fullmatch(option))


_CONFIGURES = re.compile(r"-[cfrR]|--?[\w-]*(?:conf|rule|plugin|rc|file|require|format|parser|check)[\w-]*")


def _is_in(root: Path, word: str) -> bool:
    try:
        return (root / word).exists()
    except OSError:
        return False
