"""Hooks that run around requests, and the faults built on them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase

from .wire import DROP, Response, error
from .world import World, locked

SECONDARY = "You have exceeded a secondary rate limit. Please wait a few minutes before you try again."
TIMEOUT = "Something went wrong while executing your query. This may be the result of a timeout."


def _items_asked(request):
    if not request.is_graphql:
        return int(request.query.get("per_page", 1))
    variables = request.json.get("variables") or {}
    ids = sum(len(value) for value in variables.values() if isinstance(value, list))
    return max(variables.get("size", 1), ids, len(re.findall(r"\(number: \d", request.json["query"])))


@dataclass
class Hook:
    stage: str
    match: str | Callable
    callback: Callable
    times: int | None
    skip: int
    fired: int = 0

    def claims(self, request):
        if self.fired == self.times or not self._matches(request):
            return False
        if self.skip:
            self.skip -= 1
            return False
        self.fired += 1
        return True

    def _matches(self, request):
        if callable(self.match):
            return self.match(request)
        return request.is_graphql if self.match == "graphql" else fnmatchcase(request.line, self.match)


class Faults(World):
    def __init__(self, *args):
        super().__init__(*args)
        self._hooks = []

    def before(self, match, callback, *, times=1, skip=0):
        return self._hook(Hook("before", match, callback, times, skip))

    def after(self, match, callback, *, times=1, skip=0):
        """Runs once the request is applied, before the client hears of it."""
        return self._hook(Hook("after", match, callback, times, skip))

    def fail(self, match="*", status=502, *, applied=False, message="Server Error", **when):
        return (self.after if applied else self.before)(match, lambda _: error(status, message), **when)

    def drop(self, match="*", *, applied=False, **when):
        return (self.after if applied else self.before)(match, lambda _: DROP, **when)

    def secondary_limit(self, match="*", retry_after=60, *, status=403, **when):
        headers = {} if retry_after is None else {"retry-after": str(retry_after)}
        in_graphql = Response(200, {"errors": [{"message": SECONDARY}]}, headers)
        return self.before(match, lambda _: in_graphql if status == 200 else error(status, SECONDARY, headers), **when)

    def too_slow(self, match="*", *, above=20, status=502):
        """GitHub gives up on every request for more items than this. Status 200 is GraphQL's other way to say so."""
        answer = Response(200, {"data": None, "errors": [{"message": TIMEOUT}]}) if status == 200 else error(status, "")
        return self.before(match, lambda request: answer if _items_asked(request) > above else None, times=None)

    @locked
    def clear_faults(self):
        self._hooks = []
        self.issue_lag = self.comment_lag = 0

    @locked
    def _hook(self, hook):
        self._hooks.append(hook)
        return hook

    def _run_hooks(self, stage, request):
        """The first answer that a hook gives, if any."""
        for hook in list(self._hooks):
            with self.mutex:
                claimed = hook.stage == stage and hook.claims(request)
            # Outside the lock, so that a callback can send requests of its own.
            if claimed and isinstance(answer := hook.callback(request), Response):
                return answer
        return None
