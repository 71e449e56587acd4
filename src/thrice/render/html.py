"""`report --format html`: one page that needs nothing else, from the template, styles and script in `page/`."""

import base64
import hashlib
import re
from collections.abc import Iterable
from datetime import date
from importlib.resources import files
from typing import NamedTuple, get_args

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from thrice.model import SEVERITIES
from thrice.render import phrases
from thrice.render.escaping import plain, safe_url, shorten
from thrice.tracking.report import Report, State, TopicReport

_CODE_SPAN = re.compile(r"`([^`]{1,300})`")
_MOST_WEEKS = 52
_LOWEST_SCALE = 3  # Or a week with one PR would stand as tall as a week with twenty.


class Bar(NamedTuple):
    week: date
    prs: int
    height: int  # Out of 100.


class Chart(NamedTuple):
    bars: list[Bar]
    closed: float | None  # Where the issue was closed, in weeks from the left edge.


def render(report: Report) -> str:
    environment = Environment(
        loader=PackageLoader("thrice.render", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: plain(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "plain": plain,
        "prose": _prose,
        "safe_url": safe_url,
        "number": "{:,}".format,
        "verbatim": escape,
    }
    environment.globals |= {"phrases": phrases, "report": report, "chart_of": lambda entry: _chart(report, entry)}
    style, script = _asset("report.css"), _asset("report.js")
    page = environment.get_template("report.html").render(
        style=Markup(style),
        script=Markup(script),
        policy=Markup(
            f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
            "img-src data:; base-uri 'none'; form-action 'none'"
        ),
        recurring=[entry for entry in report.topics if entry.recurs],
        tracked=[entry for entry in report.topics if not entry.recurs and phrases.is_prominent(entry)],
        below=[entry for entry in report.topics if not phrases.is_prominent(entry)],
        measured=[entry for entry in report.topics if entry.effect],
        choices=_choices([*report.topics, *report.mostly_rejected]),
    )
    # As ASCII, the page survives being redirected to a file in any encoding.
    return re.sub(r"\n +<(?=[/a-z])", "\n<", page).encode("ascii", "xmlcharrefreplace").decode() + "\n"


def _asset(name: str) -> str:
    return files("thrice.render").joinpath("page", name).read_text(encoding="ascii")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _prose(text: str, limit: int = 300) -> Markup:
    """Escaped text, with its code spans as code."""
    parts = _CODE_SPAN.split(shorten(plain(text), limit))
    return Markup().join(Markup("<code>%s</code>") % part if index % 2 else part for index, part in enumerate(parts))


def _chart(report: Report, entry: TopicReport) -> Chart:
    weeks = list(zip(report.weeks, entry.weekly, strict=False))[-_MOST_WEEKS:]
    scale = max([_LOWEST_SCALE, *(prs for _, prs in weeks)])
    bars = [Bar(week, prs, max(10, round(100 * prs / scale)) if prs else 0) for week, prs in weeks]
    closed = (entry.effect.closed_at.date() - bars[0].week).days / 7 if entry.effect and bars else -1
    return Chart(bars, round(closed, 2) if 0 <= closed <= len(bars) else None)


def _choices(entries: list[TopicReport]) -> dict[str, list[str]]:
    """The values of each filter that has something to choose between."""

    def names(values: Iterable[str]) -> list[str]:
        return sorted(set(filter(None, map(plain, values))))

    choices: dict[str, list[str]] = {
        "state": [state for state in get_args(State) if any(entry.state == state for entry in entries)],
        "severity": [severity for severity in SEVERITIES if any(entry.severity == severity for entry in entries)],
        "reviewer": names(name for entry in entries for name, _ in entry.reviewers),
        "repository": names(name for entry in entries for name, _ in entry.repos),
    }
    return {name: values for name, values in choices.items() if len(values) > 1}
