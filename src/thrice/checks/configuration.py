"""Which paths a linter may take instructions from. A reviewed file is data, so it is never written to one."""

import re
import sys
from collections.abc import Iterator, Set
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
_LOADS = re.compile(
    r"^[ \t]*(?:import [\w., ]+$|from [\w.]+ import .*|(?:source|\.) .*)"
    r"|\b(?:from|import|require\w*)[ (]+[\"'][^\"'\n]+",
    re.M,
)
_PLUGINS = re.compile(
    r"^\s*(?:[\w-]*plugins|require|extends?|extension|init-hook)\s*[=:]\s*(?:\[[^\]]*|.*(?:\n\s+\S.*)*)", re.M
)
_SCRIPTS = (".py", ".js", ".cjs", ".mjs", ".ts", ".mts", ".rb", ".sh", ".bash", ".pl")
_DATA = (".json", ".jsonc", ".json5", ".yml", ".yaml", ".xml", ".txt", ".csv", ".tsv", ".list")
_CONFIGURES = re.compile(r"-[cf]|--?[\w-]*(?:conf|rule|plugin|rcfile|require|formatter|parser)[\w-]*")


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
        self._texts: list[str] = []
        self._modules: set[tuple[str, str]] = set()  # A folder, and a name that Python may import from it.
        for path, configures in _named_by(command, copy.root):
            if configures or (not command.is_known and copy.text(path)):
                self._add(path)
        if command.python_imports:
            self._add_modules(".", command.python_imports)
        for path in filter(looks_like_configuration, copy.files):
            file = PurePosixPath(path)
            if command.program in file.name and file.suffix in _SCRIPTS:
                self._add(path)
            elif "/" not in path and file.suffix not in (*_SCRIPTS, ".lock"):
                self._add_loaded(" ".join(_PLUGINS.findall(copy.text(path))))

    def holds(self, path: str) -> bool:
        file = PurePosixPath(path.casefold())
        lineage = (file, *file.parents[:-1])
        if looks_like_configuration(path) or any(str(each) in self._paths for each in lineage):
            return True
        if file.suffix in _SCRIPTS:
            return any((str(each.parent), each.stem) in self._modules for each in lineage)
        return file.suffix in _DATA and any(file.name in text for text in self._texts)

    def _add(self, path: str) -> None:
        if path.casefold() in self._paths:
            return
        self._paths.add(path.casefold())
        file, text = PurePosixPath(path), self._copy.text(path)
        self._texts.append(text.casefold())
        loading = " ".join(_LOADS.findall(text))
        if file.suffix == ".py":
            self._add_modules(str(file.parent), set(re.findall(r"\w+", loading)))
        self._add_loaded(loading)
        # A shell script runs the scripts that it names. Others more often exempt them, unless they are kept together.
        is_shell = file.suffix in ("", ".sh", ".bash")
        for other in self._copy.files if text else ():
            folder, _, name = other.rpartition("/")
            if name.endswith(_SCRIPTS) and (name in text if folder == str(file.parent) else is_shell and other in text):
                self._add(other)

    def _add_modules(self, folder: str, imported: Set[str]) -> None:
        """A file in that folder would come before Python's own module of the same name."""
        self._modules |= {(folder.casefold(), name.casefold()) for name in imported | sys.stdlib_module_names}
        for path in self._copy.files:
            inside = path if folder == "." else path.removeprefix(f"{folder}/")
            if path.endswith(".py") and (folder == "." or inside != path) and re.split("[/.]", inside)[0] in imported:
                self._add(path)

    def _add_loaded(self, loading: str) -> None:
        """By the last name in each path or dotted module, which errs towards too many."""
        words = {word.rpartition("/")[2] for word in re.findall(r"[\w./-]+", loading)}
        names = {part for word in words for part in word.split(".")} - sys.stdlib_module_names
        for path in self._copy.files if names else ():
            file = PurePosixPath(path)
            name = file.parent.name if file.stem in ("index", "__init__") else file.stem
            if name in names and file.suffix in _SCRIPTS:
                self._add(path)


def _named_by(command: Command, root: Path) -> Iterator[tuple[str, bool]]:
    """Each word as a path, and whether it is the program or the value of an option that configures it."""
    for before, word in pairwise(["", *command.all_words]):
        option, _, value = word.rpartition("=") if word.startswith("-") else (before, "", word)
        path = normpath(value.removeprefix(f"{root}/"))
        if path != ".":
            yield path, "/" in word if not before else bool(_CONFIGURES.fullmatch(option))
