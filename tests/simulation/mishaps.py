"""What can happen to the request that a process is about to send."""


class Mishaps:
    """Each returns something false if it was not possible. `deliver` sends a process's request."""

    def __init__(self, gh, rng, deliver):
        self._gh, self._rng, self._deliver = gh, rng, deliver

    def _times(self):
        """Now and then, for longer than Thrice retries."""
        return self._rng.choice((1, 1, 1, 2, 9))

    def server_error_before_the_effect(self, process):
        return self._gh.fail(status=self._rng.choice((500, 502, 503)), times=self._times())

    def server_error_after_the_effect(self, process):
        return self._gh.fail(applied=True, times=self._times())

    def connection_dropped_before_the_effect(self, process):
        return self._gh.drop(times=self._times())

    def connection_dropped_after_the_effect(self, process):
        return self._gh.drop(applied=True, times=self._times())

    def secondary_rate_limit(self, process):
        wait, status = self._rng.choice((5, 60, 900, None)), self._rng.choice((403, 429))
        return self._gh.secondary_limit(retry_after=wait, status=status)

    def rate_limit_runs_out(self, process):
        left, resource = self._rng.choice((0, 2, 200)), self._rng.choice(("core", "graphql"))
        token = process.env["GITHUB_TOKEN"]
        return self._gh.rate_limit(left, resource, reset_in=self._rng.choice((40, 1800)), token=token)

    def death_before_a_request(self, process):
        process.kill()
        return True

    def death_before_the_answer(self, process):
        self._deliver(process)
        process.kill()
        return True

    def cancelled_in_mid_run(self, process):
        process.interrupt()
        return True
