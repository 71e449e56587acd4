"""Failures that reach the user, each with its cause, its remedy and an exit code."""


class ThriceError(Exception):
    exit_code = 2

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause = cause
        self.remedy = remedy


class InputError(ThriceError):
    """A file, flag or setting is wrong."""


class GitHubError(ThriceError):
    """GitHub refused or failed."""

    exit_code = 3

    def __init__(self, cause: str, remedy: str, status: int | None = None) -> None:
        super().__init__(cause, remedy)
        self.status = status

    @property
    def is_transient(self) -> bool:
        """No answer or a server error: the request may or may not have taken effect."""
        return self.status is None or self.status >= 500


class RateLimitError(GitHubError):
    """The rate limit ran out, and it resets later than a run is willing to wait."""
