"""Whether a member's reply accepts or rejects the finding."""

import re

from thrice.model import Outcome


def read_reply(body: str) -> Outcome:
    if re.search(r"false positive|won't fix|by design", body, re.I):
        return "rejected"
    return "accepted" if re.match(r"\W*(?:fixed|done|addressed|good catch)", body, re.I) else "unknown"
