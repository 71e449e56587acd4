"""Takes secrets out of text before it is stored or printed."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from thrice.reviews import named_secrets

T = TypeVar("T")

MASK = "[masked]"
MASKING_VERSION = 2  # Raise it when more is masked, and stored records are looked through again.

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
# Whatever the patterns above mask holds one of these.
_SIGNS = re.compile(rf"{'|'.join(_SHAPES)}|PRIVATE KEY|hooks\.slack|/api/webhooks/|://[^\s/]{{1,800}}@", re.A)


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


def mask_within(value: T, secrets: Sequence[str] = ()) -> T:
    """Masks every text in a record, or in decoded JSON, however deep it lies."""
    masked: Any = value
    if isinstance(value, str):
        masked = mask(value, secrets)
    elif isinstance(value, Struct):
        masked = replace(
            value, **{name: mask_within(getattr(value, name), secrets) for name in value.__struct_fields__}
        )
    elif isinstance(value, dict):
        masked = {name: mask_within(each, secrets) for name, each in value.items()}
    elif isinstance(value, list | tuple):
        masked = type(value)(mask_within(each, secrets) for each in value)
    return value if masked == value else masked


def _mask_shapes(text: str) -> str:
    if _SIGNS.search(text):
        text = _TOKEN.sub(MASK, _PRIVATE_KEY.sub(MASK, text))
        text = _WEBHOOK.sub(rf"\1{MASK}", _URL_CREDENTIALS.sub(MASK, text))
    if "authorization" in text.lower():
        text = _AUTHORIZATION.sub(_authorization_value, text)
    pieces, done = [], 0
    for start, end in named_secrets.find(text):
        pieces += [text[done:start], MASK]
        done = end
    return "".join([*pieces, text[done:]])


def _authorization_value(found: re.Match[str]) -> str:
    value = found["value"]
    is_word = value.isalpha() and len(value) < 16 and value[1:].islower()
    is_name = named_secrets.is_identifier(value) and not (found["scheme"] and (value.islower() or value.isalnum()))
    if is_word or is_name or named_secrets.goes_on_as_code(found):
        return found[0]
    return found[0].removesuffix(value) + MASK
