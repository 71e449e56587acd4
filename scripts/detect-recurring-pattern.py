#!/usr/bin/env python3
"""The prototype's command, on Thrice. See docs/prototype.md."""

from _environment import require_thrice

require_thrice()

from thrice.cli.prototype import detect_recurring_pattern  # noqa: E402

detect_recurring_pattern()
