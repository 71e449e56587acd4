"""Built-in sets of user topics."""

from thrice.settings import Settings, TopicSetting

PRESETS: dict[str, tuple[TopicSetting, ...]] = {
    "prototype": (
        TopicSetting(
            id="credential-redaction",
            name="Credentials are not redacted",
            keywords=("redact", "credential", "secret", "token", "leak", "expose"),
            guidance="Pass all output through one redaction step, and test it with every kind of credential in use.",
        ),
        TopicSetting(
            id="shell-semantics",
            name="Shell semantics are misread",
            keywords=("errexit", "bash -e", "exit code", "pipefail", "shell"),
            guidance="Lint shell code, and test what each script does when one of its commands fails.",
        ),
        TopicSetting(
            id="env-var-precedence",
            name="Environment variables take the wrong precedence",
            keywords=("precedence", "env var", "environment variable", "unconditionally"),
            guidance="Resolve each setting in one place, in a documented order, and test that order.",
        ),
        TopicSetting(
            id="fork-pr-permissions",
            name="Pull requests from forks get the wrong permissions",
            keywords=("fork", "github_token", "persist-credentials"),
            guidance="Give each workflow the least permissions that it needs, and try it from a fork.",
        ),
        TopicSetting(
            id="auth-lifecycle",
            name="Credentials expire or go stale",
            keywords=("refresh token", "rotate", "expire", "auth.json", "stale"),
            guidance="Let one component renew and store credentials, and test it with expired ones.",
        ),
    )
}


def preset_topics(settings: Settings) -> tuple[TopicSetting, ...]:
    return tuple(topic for name in dict.fromkeys(settings.presets) for topic in PRESETS[name])
