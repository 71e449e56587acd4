"""Requests and responses, apart from the sockets that carry them."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from urllib.parse import unquote

from .people import Grant

DOCS = "https://docs.github.com/rest"


@dataclass
class Response:
    status: int
    json: object = None
    headers: dict = field(default_factory=dict)
    raw: bytes | None = None


DROP = Response(0)  # Close the connection without a word.


@dataclass(eq=False)
class Request:
    method: str
    encoded_path: str  # Without the Enterprise prefix.
    query: dict
    line: str  # "POST /issues" or "graphql OperationName": what faults match.
    json: object = field(repr=False)
    headers: dict = field(repr=False)  # Names in lower case.
    base: str = field(repr=False)  # The API's root as the client addressed it.
    operation: str | None = field(default=None, repr=False)
    grant: Grant | None = field(default=None, repr=False)
    route: str | None = field(default=None, repr=False)  # The REST route that served it.
    response: Response | None = field(default=None, repr=False)

    @property
    def path(self):
        return unquote(self.encoded_path)

    @property
    def is_graphql(self):
        return self.path == "/graphql"

    @property
    def is_write(self):
        return self.method not in ("GET", "HEAD") and not self.is_graphql

    @property
    def user(self):
        return self.grant and self.grant.user

    @property
    def status(self):
        """0 if the connection was dropped."""
        return self.response and self.response.status


def error(status, message, headers=None, **more):
    body = {"message": message, **more, "documentation_url": DOCS, "status": str(status)}
    return Response(status, body, headers or {})


class Refusal(Exception):
    """Ends a request with an error response."""

    def __init__(self, status=404, message="Not Found", headers=None, **more):
        super().__init__(message)
        self.response = error(status, message, headers, **more)


def invalid(resource, name, code, **more):
    return Refusal(422, "Validation Failed", errors=[{"resource": resource, "field": name, "code": code, **more}])


def stamp(at):
    return at and at.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def parse_time(text):
    at = datetime.fromisoformat(text)
    return at if at.tzinfo else at.replace(tzinfo=UTC)
