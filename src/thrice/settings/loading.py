"""From YAML to checked settings, with errors that name the key and its line."""

import difflib
import re
from collections import Counter
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec import inspect

from thrice import textfile
from thrice.errors import InputError
from thrice.patterns import Pattern, PatternError
from thrice.settings import Settings

MAX_SETTINGS_BYTES = 1024**2
# Aliases can multiply a small file.
_MAX_VALUES = 100_000
_MAX_CHARACTERS = 4 * MAX_SETTINGS_BYTES
_LONGEST_NUMBER = 100
_SEE_MANUAL = "See docs/settings.md."
_EXPECTED = {
    "window": "a number of days such as `90d`, or `all`",
    "retention": "a number of days such as `365d`",
    "min-share": "a percentage such as `1%`",
    "id": "lower-case letters, digits and dashes",
}


def load_file(path: Path) -> Settings:
    return load(textfile.read_bytes(path, MAX_SETTINGS_BYTES), str(path))


def load(data: bytes, name: str) -> Settings:
    if len(data) > MAX_SETTINGS_BYTES:
        raise InputError(f"{name} is larger than 1 MiB.", "Shorten it.")
    text = textfile.decode(data, name)
    try:
        walk = _Walk(name, text)
        root = walk.loader.get_single_node()
        fields = walk.read(root, inspect.type_info(Settings), "$") if root else None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(
            f"{name}, line {line}: not valid YAML ({error.problem}).",
            "Check the indentation, and put quotes around values that hold `*`, `[`, `:` or `#`.",
        ) from None
    except (yaml.YAMLError, ValueError, RecursionError):
        raise InputError(f"{name} is not valid YAML, or is nested too deeply.", _SEE_MANUAL) from None
    try:
        settings = msgspec.convert({} if fields is None else fields, Settings, strict=False)
    except msgspec.ValidationError as error:
        problem, _, location = str(error).partition(" - at ")
        path = location.strip("`") or "$"
        if "matching regex" in problem or path.endswith(("window", "retention", "min-share")):
            problem = f"expected {_EXPECTED[path.rpartition('.')[2]]}"
        raise walk.error(path, problem[0].lower() + problem[1:], _SEE_MANUAL) from None
    _check_meaning(settings, walk)
    return settings


class _Walk:
    """Builds plain values from YAML's nodes beside the schema, noting each key's line."""

    def __init__(self, name: str, text: str) -> None:
        self.loader = yaml.SafeLoader(text)
        self._name = name
        self._lines: dict[str, int] = {}
        self._characters = 0

    def error(self, path: str, problem: str, remedy: str) -> InputError:
        line = self._lines.get(path.removesuffix("[...]"), 1)
        return InputError(f"{self._name}, line {line}: `{path.removeprefix('$.')}`: {problem}.", remedy)

    def read(self, node: yaml.Node, kind: inspect.Type | None, path: str) -> Any:
        self._lines.setdefault(path, node.start_mark.line + 1)
        if len(self._lines) > _MAX_VALUES:
            raise self.error(path, f"the settings have more than {_MAX_VALUES:,} values", "Shorten them.")
        while isinstance(kind, inspect.Metadata):
            kind = kind.type
        if isinstance(kind, inspect.UnionType):
            kind = kind.types[0]  # The other is None.
        if isinstance(node, yaml.MappingNode):
            return self._read_mapping(node, kind, path)
        item = kind.item_type if isinstance(kind, inspect.VarTupleType) else None
        if isinstance(node, yaml.SequenceNode):
            return [self.read(each, item, f"{path}[{index}]") for index, each in enumerate(node.value)]
        value = self._scalar(node, path)
        if value is None:
            return None
        if item:
            return [self.read(node, item, f"{path}[0]")]
        if isinstance(kind, inspect.LiteralType) and value not in kind.values:
            raise self.error(path, f"unknown value `{node.value}`", _hint(node.value, map(str, kind.values)))
        # YAML reads `404` and `no` as other types, but as a keyword they are words.
        return node.value if isinstance(kind, inspect.StrType) else value

    def _scalar(self, node: yaml.Node, path: str) -> Any:
        self._characters += len(node.value)
        if self._characters > _MAX_CHARACTERS:
            raise self.error(
                path,
                f"with each alias written out, the settings are longer than {_MAX_CHARACTERS:,} characters",
                "Shorten this value, or repeat it less often.",
            )
        tag = node.tag.rpartition(":")[2]
        if tag in ("int", "float") and len(node.value) > _LONGEST_NUMBER:
            return node.value  # No setting takes such a number, and working it out is slow.
        try:
            return self.loader.construct_object(node, deep=True)
        except (ValueError, LookupError, AttributeError, TypeError, ArithmeticError):
            raise self.error(
                path,
                f"YAML reads `{node.value[:80]}` as a `!!{tag}`, and it is not a valid one",
                "Correct it. If it is text, put it in quotes with no tag before it.",
            ) from None

    def _read_mapping(self, node: yaml.MappingNode, kind: inspect.Type | None, path: str) -> dict[str, Any]:
        known = {each.encode_name: each.type for each in kind.fields} if isinstance(kind, inspect.StructType) else None
        fields: dict[str, Any] = {}
        for key_node, value_node in node.value:
            key = key_node.value if isinstance(key_node, yaml.ScalarNode) else "?"
            self._lines[f"{path}.{key}"] = key_node.start_mark.line + 1
            if known is not None and key not in known:
                raise self.error(f"{path}.{key}", "unknown key", _hint(key, known))
            if key in fields:
                raise self.error(f"{path}.{key}", "given twice", "Join the two.")
            fields[key] = self.read(value_node, known[key] if known else None, f"{path}.{key}")
        return {key: value for key, value in fields.items() if value is not None}


def _hint(word: str, choices: Any) -> str:
    choices = list(choices)
    close = difflib.get_close_matches(word.lower(), choices, n=1)
    return f"Did you mean `{close[0]}`?" if close else f"Use one of: {', '.join(choices)}."


def _check_meaning(settings: Settings, walk: _Walk) -> None:
    patterns: dict[str, str | None] = {}
    for index, rule in enumerate(settings.topics):
        patterns |= {f"$.topics[{index}].pattern": rule.pattern, f"$.topics[{index}].check": rule.check}
    for index, layout in enumerate(settings.reviewers.formats):
        for key in ("finding", "clean", "skipped"):
            patterns[f"$.reviewers.formats[{index}].{key}"] = getattr(layout, key)
    for path, pattern in patterns.items():
        try:
            Pattern(pattern or "", path)
        except PatternError as error:
            raise walk.error(path, error.problem, error.remedy) from None
    window = settings.window_length
    if settings.retention and window and int(settings.retention.removesuffix("d")) < window.days:
        raise walk.error(
            "$.retention",
            f"shorter than the window of {settings.window}, so reviews would leave while they still count",
            "Lengthen it, or shorten `window`.",
        )
    uses: Counter[str] = Counter()
    for index, rule in enumerate(settings.topics):
        uses[rule.id] += 1
        if uses[rule.id] > 1:
            raise walk.error(f"$.topics[{index}].id", f"`{rule.id}` is used twice", "Join the two entries.")
    for index, workflow in enumerate(settings.reviewers.workflows):
        if not re.fullmatch(r"\.github/workflows/[^/]+\.ya?ml", workflow):
            raise walk.error(
                f"$.reviewers.workflows[{index}]",
                f"`{workflow}` is not a workflow's path",
                "Give the file, such as `.github/workflows/review.yml`: anyone can copy a workflow's name.",
            )
