"""Takes secrets out of text before it is stored or printed."""

import re
from collections.abc import Sequence

MASK = "[masked]"

_TOKEN = re.compile(r"\b(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}|(?:AKIA|ASIA)[A-Z0-9]{16})")


def mask(text: str, secrets: Sequence[str] = ()) -> str:
    for secret in filter(None, secrets):
        text = text.replace(secret, MASK)
    return _TOKEN.sub(MASK, text)
