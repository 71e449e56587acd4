"""The review apps that are trusted unless the settings say otherwise."""

from typing import NamedTuple

ACTIONS_LOGIN = "github-actions[bot]"
ACTIONS_ID = 41898282


class KnownApp(NamedTuple):
    name: str
    logins: tuple[str, ...]  # Lower case, without "[bot]".
    ids: tuple[int, ...] = ()  # On github.com. Where none is known, the login of a Bot serves.


KNOWN_APPS = (
    KnownApp("claude", ("claude",), (209825114,)),
    KnownApp("coderabbit", ("coderabbitai",), (136622811,)),
    KnownApp("codex", ("chatgpt-codex-connector",), (199175422,)),
    KnownApp("copilot", ("copilot", "copilot-pull-request-reviewer"), (175728472,)),
    KnownApp("cubic", ("cubic-dev-ai",)),
    KnownApp("cursor", ("cursor",), (206951365,)),
    KnownApp("devin", ("devin-ai-integration",), (158243242,)),
    KnownApp("ellipsis", ("ellipsis-dev",)),
    KnownApp("gemini", ("gemini-code-assist",), (176961590,)),
    KnownApp("graphite", ("graphite-app",)),
    KnownApp("greptile", ("greptile-apps",), (165735046,)),
    KnownApp("openhands", ("openhands-ai",)),
    KnownApp(
        "qodo",
        ("qodo-code-review", "qodo-merge-pro", "qodo-merge-for-open-source", "qodo-free-for-open-source-projects"),
        (151058649, 185363710, 216754087, 189517486),
    ),
    KnownApp("seer", ("seer-by-sentry", "sentry")),
    KnownApp("sourcery", ("sourcery-ai",), (58596630,)),
)


def bare(login: str) -> str:
    return login.lower().removesuffix("[bot]")


def app_by_login(login: str) -> KnownApp | None:
    return next((app for app in KNOWN_APPS if bare(login) in app.logins), None)
