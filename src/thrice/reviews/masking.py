"""Takes secrets out of text before it is stored or printed."""

import re
from collections.abc import Sequence

MASK = "[masked]"

# No pattern may scan far and then fail, or a text full of near misses would take quadratic time.
_SHAPES = (
    r"gh[pousr]_[A-Za-z0-9]{20}",
    r"ghs_[0-9]{1,12}_[\w.-]{20,}",
    r"github_pat_\w{20}",
    r"gl(?:pat|rt|dt|ptt|cbt)-[\w-]{20}",
    r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}",
    r"AIza[\w-]{30}",
    r"ya29\.[\w.-]{20,}",
    r"GOCSPX-[\w-]{20}",
    r"xox[abeoprs]-[A-Za-z0-9-]{10}|xapp-[0-9]-[A-Za-z0-9-]{10}",
    r"sk-(?:ant|proj|svcacct|admin|or)-[\w-]{20}|sk-[A-Za-z0-9]{20}",
    r"[sr]k_(?:live|test)_[A-Za-z0-9]{16}|whsec_[A-Za-z0-9]{24}",
    r"(?:npm|hf|gsk|sbp|lin_api|dop_v1|shpat|shpss)_[A-Za-z0-9]{30}",
    r"(?:xai|pplx)-[A-Za-z0-9]{40}",
    r"pypi-Ag[\w-]{30}|dckr_pat_[\w-]{20}|hvs\.[\w-]{24}|sntry[su]_[\w+/=]{30,}|AGE-SECRET-KEY-1[A-Z0-9]{50}",
    r"SG\.[\w-]{16,32}\.[\w-]{16}",
    r"eyJ[\w-]{8,1000}+\.[\w-]{8,}+\.",
)
# A token may follow an escape such as `\n` or `%3D`, which ends in a letter or digit.
_TOKEN = re.compile(
    rf"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=%[0-9A-F]{{2}})|(?=gh[pousr]_|github_pat_))(?:{'|'.join(_SHAPES)})[\w-]*+",
    re.A,
)
_KEY_LABEL = r"[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}"
_PRIVATE_KEY = re.compile(
    rf"-{{4,5}} ?BEGIN {_KEY_LABEL}(?:(?:(?!-{{4}} ?(?:BEGIN|END) ).)*+-{{4,5}} ?END {_KEY_LABEL}"
    # Without its last line, a key is the base64 that follows. The review goes on after that.
    r"|(?:(?:[\s>\"',+-]|\\[nr]){0,40}+"
    r"(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100}+"
    r"|[A-Za-z0-9+/=]{16,}+|[A-Za-z0-9+/=]++(?=[\r\n\\]|\Z)))*+)",
    re.S,
)
_URL_CREDENTIALS = re.compile(r"(?<=://)(?:[^\s/:@\[]{0,256}+:[^\s/]{1,512}|[\w.~%+-]{20,512}+)(?=@[\w\[])")
_WEBHOOK = re.compile(r"(hooks\.slack\.com/(?:services|workflows)/|discord(?:app)?\.com/api/webhooks/)[\w/-]{20,}+")
_VALUE = r"(?P<value>[\w.~+/=-]{6,}+)"
_AUTHORIZATION = re.compile(
    rf"authorization[\"'`\]]{{0,2}} ?[:=,] {{0,8}}[\"'`]?"
    rf"(?P<scheme>(?:bearer|basic|token|digest|bot|apikey) +)?{_VALUE}",
    re.I,
)
_NAMED = re.compile(
    r"(?:\bbearer |(?:secret|token|passw(?:or)?d|(?:api|access|account|private|secret)[_-]?key|\bsig|signature)"
    r"[\"']? ?[:=] ?[\"']?)(?P<value>[\w+/=%~-]{16,}+(?:\.[\w-]{16,}+)*+)",
    re.I,
)
_GOES_ON = re.compile(r"[(\[]|\.[A-Za-z_]")
_NAME = re.compile(r"[A-Za-z][a-z]{0,14}(?:[._-]?[A-Z]?[a-z]{2,15}){0,6}+[0-9]{0,3}\.?|[A-Z]+(?:_[A-Z]+[0-9]{0,3})+\.?")


def mask(text: str, secrets: Sequence[str] = ()) -> str:
    """Replaces whatever is shaped like a credential, and each of `secrets`, with `MASK`."""
    literals = sorted({secret.strip() for secret in secrets} - {""}, key=len, reverse=True)
    # The mask comes first, so that a secret which is part of it cannot match there.
    known = re.compile("|".join(map(re.escape, [MASK, *literals]))) if literals else None
    for _ in range(4):  # Masking one secret can uncover the edge of the next.
        before, text = text, _mask_shapes(known.sub(MASK, text) if known else text)
        if text == before:
            break
    return text


def _mask_shapes(text: str) -> str:
    if "PRIVATE KEY" in text:
        text = _PRIVATE_KEY.sub(MASK, text)
    text = _TOKEN.sub(MASK, text)
    if "://" in text:
        text = _WEBHOOK.sub(rf"\1{MASK}", _URL_CREDENTIALS.sub(MASK, text))
    return _NAMED.sub(_named_value, _AUTHORIZATION.sub(_authorization_value, text))


def _is_code(found: re.Match[str]) -> bool:
    """Whether the value goes on as a call, an index or an attribute."""
    return bool(_GOES_ON.match(found.string, found.end()))


def _authorization_value(found: re.Match[str]) -> str:
    value = found["value"]
    is_word = value.isalpha() and len(value) < 16 and value[1:].islower()
    if (
        is_word
        or _is_code(found)
        or (_NAME.fullmatch(value) and not (found["scheme"] and (value.islower() or value.isalnum())))
    ):
        return found[0]
    return found[0].removesuffix(value) + MASK


def _named_value(found: re.Match[str]) -> str:
    value = found["value"]
    if _is_code(found) or _NAME.fullmatch(value) or not any(map(str.isdigit, value)):
        return found[0]
    return found[0].removesuffix(value) + MASK
