"""Wording that several formats share."""

from collections.abc import Sequence

from thrice.tracking.report import Effect

_BARS = "▁▂▃▄▅▆▇█"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sparkline(counts: Sequence[int]) -> str:
    """The lowest bar is kept for zero."""
    top = max(counts, default=0)
    return "".join(_BARS[max(1, round(count / top * (len(_BARS) - 1))) if count else 0] for count in counts)


def describe_effect(effect: Effect) -> str:
    """Both shares and the interval, without the verdict."""

    def share(hits: int, total: int) -> str:
        return f"{hits:,} of {total:,}" + (f" ({hits / total:.0%})" if total else "")

    text = (
        f"{share(effect.before_hits, effect.before_total)} reviewed PRs before the close, "
        f"{share(effect.after_hits, effect.after_total)} opened after"
    )
    if effect.interval:
        low, high = effect.interval
        text += f"; change {low * 100:+.1f} to {high * 100:+.1f} points (95% interval)"
    return text
