"""FakeGitHub itself: the way of a request through hooks, authentication and limits to an API."""

import json
import re
from dataclasses import replace
from email.utils import format_datetime
from urllib.parse import parse_qsl, unquote, urlsplit

from . import conformance, graph, rest
from .activity import Issues, Runs
from .dump import Dumps
from .faults import Faults
from .git import Files
from .limits import Limits
from .server import Server
from .wire import DROP, Refusal, Request, error


class FakeGitHub(Dumps, Issues, Runs, Files, Faults, Limits):
    def __init__(self, repo="acme/shop", now=None, web="https://github.com"):
        super().__init__(repo, now, web)
        self.requests = []
        self.violations = []
        self._crashes = []

    def __enter__(self):
        self._server = Server(self.respond)
        self.url = "http://{}:{}".format(*self._server.address)
        self.graphql_url = f"{self.url}/graphql"
        self.enterprise_url = f"{self.url}/api/v3"
        return self

    def __exit__(self, kind, *_):
        self._server.stop()
        if self._crashes:
            raise self._crashes[0]
        if self.violations and kind is None:
            raise AssertionError("\n".join(["Against GitHub's schemas:", *dict.fromkeys(self.violations)]))

    @property
    def env(self):
        """The variables by which a runner points a job at this repository."""
        return {
            "GITHUB_API_URL": self.url,
            "GITHUB_GRAPHQL_URL": self.graphql_url,
            "GITHUB_SERVER_URL": self.web,
            "GITHUB_REPOSITORY": self.repo,
            "GITHUB_TOKEN": self.token,
        }

    @property
    def writes(self):
        """Every attempt to write, applied or not."""
        return [request for request in self.requests if request.is_write]

    def clear_log(self):
        self.requests.clear()

    def respond(self, method, target, headers, body):
        """Answer one request, with or without a socket. Header names are in lower case."""
        request = self._read(method, target, headers, body)
        self.requests.append(request)
        try:
            self._pass_through(request)
        except BaseException as crash:  # pytest's own failures are not Exceptions.
            self._crashes.append(crash)
            request.response = error(500, f"The fake crashed: {crash!r}")
        if request.response is not DROP:
            request.response = replace(request.response, headers=self._headers(request) | request.response.headers)
        return request.response

    def _pass_through(self, request):
        if conformance.FOLDER:
            self.violations += conformance.check_request(request)
        if early := self._run_hooks("before", request):
            request.response = self._checked(request, early, scripted=True)
            return
        with self.mutex:
            response = self._apply(request)
        request.response = self._checked(request, response)
        if late := self._run_hooks("after", request):
            request.response = self._checked(request, late, scripted=True)

    def _checked(self, request, response, scripted=False):
        # A success that a test scripted may be malformed on purpose.
        if conformance.FOLDER and not (scripted and response.status < 300):
            self.violations += conformance.check_response(request, response)
        return response

    def _read(self, method, target, headers, body):
        url = urlsplit(target)
        path, base = url.path, self.url
        if path == "/api/graphql":
            path = "/graphql"
        elif path.startswith("/api/v3/") and path != "/api/v3/graphql":
            path, base = path.removeprefix("/api/v3"), self.enterprise_url
        path = re.sub(rf"^/repositories/{self.repo_id}(?=/|$)", f"/repos/{self.repo}", path)
        try:
            payload = json.loads(body) if body else None
        except ValueError:
            payload = body
        relative = re.sub(rf"(?i)^/repos/{re.escape(self.repo)}(/|$)", "/", unquote(path))
        query = dict(parse_qsl(url.query, keep_blank_values=True))
        request = Request(method, path, query, f"{method} {relative}", payload, headers, base)
        request.grant = self.grants.get(headers.get("authorization", "").rpartition(" ")[2])
        if request.is_graphql:
            request.operation = graph.operation_name(payload)
            request.line = f"graphql {request.operation or ''}".strip()
        return request

    def _apply(self, request):
        if request.is_graphql and not (self.graphql_enabled and request.method == "POST"):
            return error(404, "Not Found")
        if not request.grant:
            return error(401, "Bad credentials" if "authorization" in request.headers else "Requires authentication")
        budget = self._budget_of(request)
        if self.rate_limited and not budget.remaining:
            return budget.refusal(request.grant)
        if request.method != "GET" and not isinstance(request.json, dict | None):
            return error(400, "Problems parsing JSON")
        if request.is_graphql:
            return graph.answer(self, request, budget)
        budget.spend(1)
        try:
            return rest.answer(self, request)
        except Refusal as refusal:
            return refusal.response

    def _budget_of(self, request):
        return self._budget(request.grant, "graphql" if request.is_graphql else "core")

    def _headers(self, request):
        limits = self._budget_of(request).headers() if request.grant and self.rate_limited else {}
        return {"date": format_datetime(self.now, usegmt=True), **limits}
