"""A bot's answer to a person is not a review, whatever it was asked to repeat."""

import re

from thrice.reviews.apps import app_by_login, bare
from thrice.reviews.heads import split_head
from thrice.reviews.post import Post

_REPLY_MARK = re.compile(r"^<!--[\w :.-]{0,60}\b(?:generated|chat|bot)[ _:-](?:reply|answer|response)\b", re.I | re.M)
_ADDRESSES = re.compile(
    r"(?:(?:hi|hey|hello|thanks|thank you|sure|ok|okay)\b[ ,!]{0,3})?(?:`@[\w-]+`[,:!]|@[\w-]+(?![\w/(.]))", re.I
)
_ADDRESSES_IN_CODE = re.compile(r"`@[\w-]+` (?:I|Sure|Yes|No|Thanks?|You|Here|Understood|Got)\b")
_OBLIGES = re.compile(
    r"(?:sure(?: thing)?|certainly|of course|absolutely|understood|got it|no problem"
    r"|you(?:['’]re| are) (?:right|welcome)"
    r"|(?:good|great) question|as (?:you )?(?:requested|asked)|here you (?:go|are)|happy to help)\s?[,.:!—–-]"
    r"|here(?: is|['’]s) (?:the|that|your) (?:\w+ )?(?:line|text|sentence|answer)\b",
    re.I,
)
_PRESENTS_REVIEW = re.compile(
    r"\bhere(?: is| are|['’]s) (?:my|the) (?:\w+ )?(?:review|findings)\b|\bI(?:['’]ve| have)? reviewed\b", re.I
)
_QUOTE = re.compile(r"^ {0,3}>.*$", re.M)
_ASKS_FOR_REVIEW = re.compile(r"\b(?:re-?)?review\b", re.I)
_BARE_COMMAND = re.compile(
    r"(?:please )?[@/][\w\[\]-]+ (?:please |full |security )?(?:review|run)(?: this| again| please)*\W*", re.I
)
_OPENING = 1_500


def is_answer(post: Post) -> bool:
    """Whether a bot's comment shows by itself that it answers someone."""
    is_marked = bool(_REPLY_MARK.search(post.body))
    if post.surface == "inline":
        # GitHub says which are replies. A finding may open with a decorator, and gets the mark when a chat edits it.
        return is_marked and not split_head(post.blocks).labels
    if is_marked:
        return True
    own = next(
        (block.text for block in post.read(post.body[:_OPENING]) if block.kind == "text" and not block.quoted), ""
    )
    if _OBLIGES.match(own) or _ADDRESSES.match(own) or _ADDRESSES_IN_CODE.match(own):
        return not _PRESENTS_REVIEW.search(own[:200])
    return False


def is_question(body: str, bot_login: str, *, by_member: bool) -> bool:
    """Whether a person's comment asks this bot for something other than a review.

    A member may word a request for a review freely. Anyone else's words could dictate the findings.
    """
    app = app_by_login(bot_login)
    names = {bare(bot_login), *((app.name, *app.logins) if app else ())}
    own = _QUOTE.sub("", body).strip() if by_member else body.strip()
    calls = rf"(?<![\w/])[@/](?:{'|'.join(map(re.escape, sorted(names)))})"
    if not re.search(calls, own, re.I):
        return False
    return not (_ASKS_FOR_REVIEW.search(own) if by_member else _BARE_COMMAND.fullmatch(own))
