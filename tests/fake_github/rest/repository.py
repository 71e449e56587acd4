"""The repository and the token's user."""

from ..wire import Refusal, stamp
from .routing import route

COUNTS = (
    "forks forks_count open_issues open_issues_count size stargazers_count watchers watchers_count "
    "network_count subscribers_count"
)


def _all(value, names):
    return dict.fromkeys(names.split(), value)


@route("GET")
def repository(call):
    gh, grant = call.gh, call.grant
    # An app's token gets false throughout, whatever it may do.
    pushes = not grant.is_app and grant.user.is_member
    return {
        **call.shapes.repository(gh.repo),
        **_all(0, COUNTS),
        **_all(None, "homepage language mirror_url license"),
        **_all(False, "has_projects has_wiki has_pages has_discussions disabled"),
        **_all(stamp(call.gh.created_at), "created_at updated_at pushed_at"),
        **_all(f"{gh.html_url}.git", "clone_url git_url ssh_url svn_url"),
        "default_branch": gh.default_branch,
        "has_issues": gh.has_issues,
        "archived": gh.archived,
        "permissions": {**_all(False, "admin maintain"), **_all(pushes, "push triage"), "pull": not grant.is_app},
    }


@route("GET /collaborators/{name}/permission")
def permission(call, name):
    if not call.grant.is_app and call.grant.user.usual_role in ("read", "triage"):
        raise Refusal(403, "Must have push access to view collaborator permission.")
    if not (user := call.gh.account(name)):
        raise Refusal(404, f"{name} is not a user")
    role = call.gh.roles.get(name.lower(), user.usual_role)
    return {
        "permission": {"maintain": "write", "triage": "read"}.get(role, role),
        "role_name": role,
        "user": {**call.shapes.user(user), "role_name": role},
    }


@route("GET /user", root="")
def user(call):
    if call.grant.is_app:
        raise Refusal(403, call.grant.refusal)
    return {
        **call.shapes.user(call.grant.user),
        **_all(None, "bio blog company email hireable location name"),
        **_all(0, "followers following public_gists public_repos"),
        **_all(stamp(call.gh.created_at), "created_at updated_at"),
    }
