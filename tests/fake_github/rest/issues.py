"""Issues and labels."""

import re

from ..records import Issue
from ..wire import Refusal, invalid
from .routing import route

EITHER = "issues pull_requests"
REASONS = ("completed", "not_planned", "duplicate", "reopened", None)


def find_thread(call, number, suffix=""):
    thread = call.gh.threads.get(number)
    if thread is None:
        raise Refusal
    call.require(thread.scope)
    if isinstance(thread, Issue):
        _check_enabled(call)
        if thread.deleted:
            raise Refusal(410, "This issue was deleted")
        if thread.is_out_of_sight:
            raise Refusal
        if thread.moved_to:
            url = "{}/repos/{}/issues/{}{}".format(call.request.base, *thread.moved_to, suffix)
            raise Refusal(301, "Moved Permanently", {"location": url}, url=url)
    return thread


def check_body(resource, body):
    _check_length(resource, "body", body or "", 65536)


def _check_length(resource, name, text, most):
    if len(text) > most:
        raise invalid(resource, name, "invalid", message=f"{name} is too long (maximum is {most} characters)")


def _check_enabled(call):
    if not call.gh.has_issues:
        raise Refusal(410, "Issues has been disabled in this repository.")


def _check_text(title, body):
    if not str(title).strip():
        raise invalid("Issue", "title", "missing_field")
    _check_length("Issue", "title", str(title), 256)
    check_body("Issue", body)


def _label_names(call):
    return [label["name"] if isinstance(label, dict) else label for label in call.body.get("labels") or ()]


@route("GET /issues", "issues")
def list_issues(call):
    state, creator = call.query.get("state", "open"), call.query.get("creator")
    labels = {name.lower() for name in call.query.get("labels", "").split(",") if name}
    threads = [
        thread
        for thread in call.gh.threads.values()
        if call.gh.listed(thread)
        and state in ("all", thread.state)
        and labels <= {name.lower() for name in thread.labels}
        and creator in (None, thread.author and thread.author.login)
    ]
    return call.page(call.ordered(call.since(threads), "created", "desc"), call.shapes.issue)


@route("POST /issues", "issues")
def create_issue(call):
    _check_enabled(call)
    (title,), body = call.need("title"), call.body.get("body") or ""
    _check_text(title, body)
    labels = _label_names(call) if call.grant.can_triage else ()
    return call.shapes.issue(call.gh.add_issue(str(title), body, call.grant.user, labels=labels))


@route("GET /issues/{number}", EITHER)
def get_issue(call, number):
    return call.shapes.issue(find_thread(call, number))


@route("PATCH /issues/{number}", EITHER)
def update_issue(call, number):
    gh, user, issue = call.gh, call.grant.user, find_thread(call, number)
    if not call.grant.can_triage and issue.author != user:
        raise Refusal(403, "Must have admin rights to Repository.")
    title, body = call.body.get("title") or issue.title, call.body.get("body", issue.body) or ""
    state, reason = call.body.get("state", issue.state), call.body.get("state_reason")
    _check_text(title, body)
    if state not in ("open", "closed") or reason not in REASONS:
        raise invalid("Issue", "state", "invalid")
    original = _original(call) if reason == "duplicate" else None

    if title != issue.title:
        gh.retitle(issue, title)
    if body != issue.body:
        gh.edit(issue, body, user)
    if "labels" in call.body and call.grant.can_triage:
        gh.relabel(issue, *_label_names(call))
    # GitHub ignores state_reason unless the state changes.
    if (issue.state, state) == ("open", "closed"):
        gh.close(issue, reason or "completed", user, duplicate_of=original)
    elif (issue.state, state) == ("closed", "open"):
        gh.reopen(issue, user)
    return call.shapes.issue(issue)


def _original(call):
    """`duplicate_issue_id` is an issue's id, not its number."""
    id = call.body.get("duplicate_issue_id")
    original = next((issue for issue in call.gh.issues if issue.id == id), None)
    if id is not None and original is None:
        raise invalid("Issue", "duplicate_issue_id", "invalid")
    return original


@route("GET /labels/{name}", EITHER)
def get_label(call, name):
    if name.lower() not in call.gh.labels:
        raise Refusal
    return call.shapes.label(call.gh.labels[name.lower()])


@route("POST /labels", EITHER)
def create_label(call):
    if not call.grant.can_triage:
        raise Refusal
    (name,), color, description = call.need("name"), call.body.get("color", "ededed"), call.body.get("description")
    if name.lower() in call.gh.labels:
        raise invalid("Label", "name", "already_exists")
    if not re.fullmatch(r"[0-9a-fA-F]{6}", color):
        raise invalid("Label", "color", "invalid")
    _check_length("Label", "name", name, 50)
    _check_length("Label", "description", description or "", 100)
    return call.shapes.label(call.gh.add_label(name, color, description))
