"""Regular expressions that Thrice did not write. Each search gives a result, or a quick error that names the pattern.

The engine is Python's own. Those that have a time-out built in read some patterns differently: to the `regex`
package, for one, the second half of an emoji such as the warning sign is a letter.
"""

import pickle
import re
import signal
import subprocess
import sys
import threading
import time
import warnings
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from typing import TypeVar

from thrice.errors import InputError

T = TypeVar("T")

# A pattern earns time with each text, and can save some up. That bounds both one search and a long series.
SECONDS_A_TEXT = 0.01
MOST_SECONDS = 2.0

_SIMPLIFY = r"Avoid a repeat inside a repeat, as in `(\w+\s*)+`, and a `.*` at the start."


class PatternError(InputError):
    """A pattern is not a regular expression, or is too slow."""

    def __init__(self, name: str, problem: str, remedy: str) -> None:
        super().__init__(f"{name} is {problem}.", remedy)
        self.problem = problem


class Pattern:
    """Make one for a whole series of texts, since it keeps the account of their time."""

    def __init__(self, source: str, name: str, flags: int = 0) -> None:
        """`name` begins the error's sentence, as in "The pattern of topic `timeouts`"."""
        self._source = source
        self._name = name
        self._flags = flags
        self._seconds_left = MOST_SECONDS
        try:
            with warnings.catch_warnings(action="ignore"):  # About what `[[` may mean in a later Python.
                self._compiled = self._limited(lambda: re.compile(source, flags), None)
        except (re.error, OverflowError, RecursionError, ValueError) as error:
            raise PatternError(name, f"not a regular expression ({error})", "Use Python's syntax.") from None

    def search(self, text: str) -> re.Match[str] | None:
        return self._limited(lambda: self._compiled.search(text), text)

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where each match starts and ends."""
        return self._limited(lambda: [found.span() for found in self._compiled.finditer(text)], text)

    def _limited(self, work: Callable[[], T], text: str | None) -> T:
        allowed = min(MOST_SECONDS, max(self._seconds_left, 0) + SECONDS_A_TEXT)
        began = time.thread_time()
        try:
            if _has_timer():
                result = _interrupted_after(allowed, work)
            else:
                self._rehearsal.run(self._source, self._flags, text)
                result = work()
        except (TimeoutError, MemoryError):
            self._seconds_left = 0
            raise self._too_slow(text) from None
        self._seconds_left = allowed - (time.thread_time() - began)
        if self._seconds_left < 0:
            raise self._too_slow(text)
        return result

    def _too_slow(self, text: str | None) -> PatternError:
        if text is None:
            return PatternError(self._name, "too large to compile", "Shorten it.")
        shown = self._source if len(self._source) <= 80 else f"{self._source[:80]}…"
        return PatternError(self._name, f"too slow: the search for `{shown}` was stopped", _SIMPLIFY)

    @cached_property
    def _rehearsal(self) -> "_Rehearsal":
        return _Rehearsal()


def _has_timer() -> bool:
    return hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()


def _interrupted_after(seconds: float, work: Callable[[], T]) -> T:
    """The timer counts processor time, so a busy machine does not make a pattern fail."""
    _listen_for_timer()
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        return work()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@cache
def _listen_for_timer() -> None:
    def interrupt(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGVTALRM, interrupt)


class _Rehearsal:
    """Where nothing can interrupt a search, as on Windows, a process that can be ended tries it first."""

    _PROGRAM = """
import faulthandler, pickle, re, sys
while True:
    seconds, source, flags, text = pickle.load(sys.stdin.buffer)
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        pattern = re.compile(source, flags)
        if text is not None:
            pattern.findall(text)
    except Exception:
        pass  # The real search reports it.
    faulthandler.cancel_dump_traceback_later()
    print(end=".", flush=True)
"""

    def __init__(self) -> None:
        pipe = subprocess.PIPE
        command = [sys.executable, "-I", "-S", "-c", self._PROGRAM]
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        weakref.finalize(self, self._process.communicate)

    def run(self, source: str, flags: int, text: str | None) -> None:
        assert self._process.stdin
        assert self._process.stdout
        with suppress(OSError):  # It has ended, and the read says so.
            self._process.stdin.write(pickle.dumps((MOST_SECONDS, source, int(flags), text)))
            self._process.stdin.flush()
        if not self._process.stdout.read(1):
            raise TimeoutError
