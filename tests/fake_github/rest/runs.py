"""Workflow runs."""

import re
import zlib
from datetime import timedelta

from ..wire import Refusal, invalid, parse_time, stamp
from .routing import route
from .shapes import links

FILTERS = {"created", "event", "status", "branch", "head_sha"}


def _shape(call, run, number=None):
    shapes, number = call.shapes, number or len(run.attempts)
    attempt, url, repository = run.attempts[number - 1], f"{shapes.api}/actions/runs/{run.id}", call.gh.repo
    # GitHub leaves out pull requests from forks, and those no longer open.
    pulls = [pull for pull in run.pulls if pull.head_repo == repository and pull.state == "open"]
    return {
        "id": run.id,
        "node_id": f"WFR_{run.id}",
        "name": run.name,
        "display_title": run.name,
        "path": run.path,
        "workflow_id": _workflow_id(run.path),
        "run_number": run.id % 100_000,
        "run_attempt": number,
        "event": run.event,
        "status": attempt.status,
        "conclusion": attempt.conclusion,
        "created_at": stamp(run.created_at),
        "run_started_at": stamp(attempt.started_at),
        "updated_at": stamp(attempt.updated_at),
        "head_sha": run.sha,
        "head_branch": run.branch,
        "head_commit": None,
        "repository": shapes.repository(repository),
        "head_repository": shapes.repository(run.head_repo),
        "pull_requests": [] if call.query.get("exclude_pull_requests") == "true" else [_pull(call, p) for p in pulls],
        "url": url,
        "html_url": run.url,
        **links(url, "jobs logs check_suite cancel rerun artifacts workflow"),
    }


def _pull(call, pull):
    gh, whole = call.gh, call.shapes.repository(call.gh.repo)
    repo = {key: whole[key] for key in ("id", "url", "name")}
    return {
        "id": pull.id,
        "number": pull.number,
        "url": f"{call.shapes.api}/pulls/{pull.number}",
        "head": {"ref": pull.branch, "sha": pull.sha, "repo": repo},
        "base": {"ref": gh.default_branch, "sha": gh.git.resolve(gh.default_branch).sha, "repo": repo},
    }


def _workflow_id(path):
    return zlib.crc32(path.encode())


def _span(text):
    """The first and last second of a day or of an instant."""
    first = parse_time(text)
    return first, first if "T" in text else first + timedelta(days=1, seconds=-1)


def _created(text):
    """A test of a time against GitHub's search syntax: A..B, >=A, <B or a bare day."""
    if ".." in text:
        low, high = (None if end == "*" else _span(end) for end in text.split(".."))
        return lambda at: (not low or at >= low[0]) and (not high or at <= high[1])
    sign, rest = re.fullmatch(r"([<>]=?|)(.*)", text).groups()
    first, last = _span(rest)
    return {
        "": lambda at: first <= at <= last,
        ">": lambda at: at > last,
        ">=": lambda at: at >= first,
        "<": lambda at: at < first,
        "<=": lambda at: at <= last,
    }[sign]


def _list(call, runs):
    query = call.query
    try:
        in_range = _created(query.get("created", "*..*"))
    except ValueError:
        raise invalid("WorkflowRun", "created", "invalid") from None
    runs = [
        run
        for run in runs
        if in_range(run.created_at)
        and query.get("event") in (None, run.event)
        and query.get("branch") in (None, run.branch)
        and query.get("head_sha") in (None, run.sha)
        and query.get("status") in (None, run.attempts[-1].status, run.attempts[-1].conclusion)
    ]
    runs.sort(key=lambda run: (run.created_at, run.id), reverse=True)
    response = call.page(runs[:1000] if FILTERS & set(query) else runs, lambda run: _shape(call, run))
    response.json = {"total_count": len(runs), "workflow_runs": response.json}
    return response


@route("GET /actions/runs", "actions")
def list_runs(call):
    return _list(call, call.gh.runs.values())


@route("GET /actions/workflows/{file}/runs", "actions")
def list_workflow_runs(call, file):
    path = f".github/workflows/{file}"
    runs = [run for run in call.gh.runs.values() if run.path == path or str(_workflow_id(run.path)) == file]
    if not runs and path not in call.gh.files():
        raise Refusal
    return _list(call, runs)


@route("GET /actions/runs/{id}", "actions")
def get_run(call, id):
    if id not in call.gh.runs:
        raise Refusal
    return _shape(call, call.gh.runs[id])


@route("GET /actions/runs/{id}/attempts/{number}", "actions")
def get_attempt(call, id, number):
    if id not in call.gh.runs or not 1 <= number <= len(call.gh.runs[id].attempts):
        raise Refusal
    return _shape(call, call.gh.runs[id], number)
