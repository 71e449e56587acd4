"""Every record type says what `forget` takes out of it."""

from typing import Any

import pytest
from msgspec import Struct, inspect

import thrice.archive.records  # noqa: F401  (It defines every type.)
from thrice.archive.records.base import Record


def types_below(kind):
    return [each for child in kind.__subclasses__() for each in (child, *types_below(child))]


RECORD_TYPES = [kind for kind in types_below(Record) if kind.__module__.startswith("thrice.")]


def can_hold_text(info):
    if isinstance(info, inspect.StrType | inspect.BytesType | inspect.AnyType | inspect.RawType):
        return True
    values = [getattr(info, name) for name in info.__struct_fields__]
    inner = [each for value in values for each in (value if isinstance(value, tuple) else (value,))]
    return any(can_hold_text(each) for each in inner if isinstance(each, inspect.Type | inspect.Field))


def undeclared(kind):
    fields = [each for each in inspect.type_info(kind).fields if each.name not in Record.__struct_fields__]
    return {each.name for each in fields if can_hold_text(each.type)} - {*kind.BLANKED, *kind.WORDLESS}


@pytest.mark.parametrize("kind", RECORD_TYPES)
def test_each_field_with_text_is_declared(kind):
    assert undeclared(kind) == set(), "Add them to BLANKED, or to WORDLESS if they hold none of a comment's words."
    assert {*kind.BLANKED, *kind.WORDLESS} <= set(kind.__struct_fields__)
    assert not {*kind.BLANKED} & {*kind.WORDLESS}


@pytest.mark.parametrize("kind", [kind for kind in RECORD_TYPES if kind.BLANKED])
def test_a_type_with_words_can_be_blanked(kind):
    assert kind.sources is not Record.sources, "Say whose words it holds."
    if kind.blanked is Record.blanked:
        required = {each.name for each in inspect.type_info(kind).fields if each.required}
        assert not required & {*kind.BLANKED}, "A blanked field is left out, so it needs a default."


def test_undeclared_text_is_noticed_however_deep():
    class Inner(Struct):
        words: list[str]

    class Careless(Record, frozen=True, kw_only=True):
        WORDLESS = ("login",)

        login: str
        count: int
        note: str | None
        nested: dict[int, tuple[Inner, ...]]
        anything: Any

    assert undeclared(Careless) == {"note", "nested", "anything"}
