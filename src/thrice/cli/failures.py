"""One message and an exit code for every failure, never a traceback."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from thrice.errors import ThriceError


@contextmanager
def reporting_failures() -> Iterator[None]:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        yield
    except ThriceError as error:
        _show(str(error))
        sys.exit(error.exit_code)
    except Exception as error:
        if os.environ.get("THRICE_DEBUG"):
            raise
        _show(f"Thrice has a bug: {error!r}. Please report it, with the output of a run with THRICE_DEBUG=1.")
        sys.exit(1)


def _show(message: str) -> None:
    from thrice.cli.console import Console

    Console().error(message)
