"""What Thrice says about the commands on an issue, as Markdown."""

import difflib
from collections.abc import Sequence

from thrice.render.escaping import code, shorten

_FORMS = {
    "rename": "rename TEXT",
    "guidance": "guidance TEXT",
    "drop": "drop URL…",
    "add": "add URL…",
    "split": "split NAME URL…",
    "merge": "merge #N",
    "check": "check REGEX",
}
_MISTAKES_SHOWN = 5

OVERVIEW = ", ".join(f"`/thrice {form}`" for form in _FORMS.values())


def mistake(verb: str, problem: str) -> str:
    return f"`{verb}` was not applied. {problem} The form is `/thrice {_FORMS[verb]}`."


def unknown(verb: str) -> str:
    if close := difflib.get_close_matches(verb, _FORMS, 1):
        return f"There is no command {code(shorten(verb, 40))}. Did you mean `/thrice {_FORMS[close[0]]}`?"
    lead = f"There is no command {code(shorten(verb, 40))}. " if verb not in ("", "help") else ""
    return f"{lead}The commands are {OVERVIEW}."


def reply(mistakes: Sequence[str]) -> str:
    return "\n\n".join(list(dict.fromkeys(mistakes))[:_MISTAKES_SHOWN])
