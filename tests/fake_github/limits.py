"""Primary rate limits: an hourly budget for each token and API."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from .wire import Response, error
from .world import World, locked


@dataclass
class Budget:
    resource: str
    limit: int
    remaining: int
    reset: datetime
    status: int = 403

    def spend(self, points):
        self.remaining = max(0, self.remaining - points)

    def headers(self):
        return {
            "x-ratelimit-limit": str(self.limit),
            "x-ratelimit-remaining": str(self.remaining),
            "x-ratelimit-used": str(self.limit - self.remaining),
            "x-ratelimit-reset": str(int(self.reset.timestamp())),
            "x-ratelimit-resource": self.resource,
        }

    def refusal(self, grant):
        message = f"API rate limit exceeded for {'installation' if grant.is_app else 'user'} ID {grant.user.id}."
        if self.resource == "graphql":
            return Response(200, {"errors": [{"type": "RATE_LIMITED", "message": message}]})
        return error(self.status, message)


class Limits(World):
    @locked
    def rate_limit(self, remaining, resource="core", *, reset_in=3600, status=403, limit=None, token=None):
        """Leave this many requests or points until the reset, `reset_in` fake seconds from now."""
        budget = self.budget(resource, token)
        budget.limit = limit or max(budget.limit, remaining)
        budget.remaining, budget.status = remaining, status
        budget.reset = self.now + timedelta(seconds=reset_in)
        return budget

    def budget(self, resource="core", token=None):
        return self._budget(self.grants[token or self.token], resource)

    @locked
    def _budget(self, grant, resource):
        limit = 1000 if grant.is_app else 5000
        budget = grant.budgets.setdefault(resource, Budget(resource, limit, limit, self.now))
        if self.now >= budget.reset:
            budget.remaining, budget.reset = budget.limit, self.now + timedelta(hours=1)
        return budget
