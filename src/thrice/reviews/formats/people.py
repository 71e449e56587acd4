"""People: a comment that opens a thread, or a review's body, is a finding unless it is chat."""

import re

from thrice.model import Parsed
from thrice.reviews.formats import plain, priority
from thrice.reviews.post import Post
from thrice.reviews.prose import compose, finding_of, paragraphs

_COMMAND = re.compile(
    r"/[a-z][\w-]*(?: |$)|(?:bors|r)[ +=?]\S*$|@[\w-]*(?:bot|codex|claude|copilot|coderabbit|gemini|cursor|greptile"
    r"|sourcery|devin|cubic|openhands|mergify|bors)[\w\[\]-]*",
    re.I,
)
_SENTENCE = re.compile(r"(?<=[.!?])\s+|\n")
_NOISE = re.compile(r"@[\w/-]+|:[a-z0-9_+-]{1,30}:|[^\w\s']|\d")
_PLEASANTRY = re.compile(
    r"(?:(?:lgtm|sgtm|looks?|looking|seems?|good|great|nice|nicely|fine|cool|neat|awesome|amazing|excellent|perfect"
    r"|beautiful|clean|cleaner|clever|elegant|solid|sweet|wow|yay|lol|haha|til|love|like|thanks?|thx|ty|cheers|approved?"
    r"|approving|ship|shipit|merge|merging|ready|go|ok|okay|yes|yep|yeah|ack|agreed?|done|fixed|addressed|resolved|noted"
    r"|makes|sense|sounds|work|job|catch|find|idea|one|stuff|cleanup|refactor|change|changes|improvement|solution|well"
    r"|ditto|same|here|above|below|as|cc|ptal|fyi|ping|bump|hi|hey|hello|oh|ah|i|it|it's|this|that|that's|is|are|to|me"
    r"|you|a|the|so|very|really|much|lot|all|overall|otherwise|now|again|and|too|better|way|just|few|some|couple|of|two"
    r"|left|minor|small|nits?|comments?|suggestions?|questions?|inline|see|my|with|but|only|have"
    r"|no (?:further |more |other )?(?:comments|concerns|objections)|from|mostly"
    r"|got|gotcha|let's|pr|code|general|in)\b\s*+)*+"
)
_COURTESY = re.compile(r"(?:many )?(?:thanks?|thx|nice|great|good (?:catch|work|job|call|idea)|(?:i )?(?:love|like))\b")
_ASKS = re.compile(
    r"\b(?:but|however|though|although|should|could|would|can|please|needs?|must|instead|consider|maybe|why|missing"
    r"|except|not)\b|n't|\?"
)


def read(post: Post) -> Parsed:
    if listed := priority.read(post):
        return listed
    if post.surface == "conversation":
        return Parsed("other", "person")
    blocks = [block for block in post.blocks if not block.quoted]
    prose = paragraphs(blocks)
    if prose and _COMMAND.match(prose[0]):
        return Parsed("other", "person")
    sentences = [sentence for text in prose for sentence in _SENTENCE.split(text)]
    start = next((index for index, sentence in enumerate(sentences) if not _is_chat(sentence)), None)
    if start is not None:
        finding = compose("", [" ".join(sentences[start:])]) if start else finding_of(blocks)
        if finding:
            return Parsed("reviewed", "person", (finding,))
    if post.surface == "body":
        return Parsed("reviewed", "person")
    patches = [block for block in blocks if block.kind == "code"] if "```suggestion" in post.body else []
    return plain.single("person", patches) or Parsed("other", "person")


def _is_chat(sentence: str) -> bool:
    sentence = sentence.lower().replace("’", "'")
    words = _NOISE.sub(" ", sentence).strip()
    return bool(_PLEASANTRY.fullmatch(words) or (_COURTESY.match(words) and not _ASKS.search(sentence)))
