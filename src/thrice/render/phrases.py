"""Wording that several formats share. Nothing here is escaped: that is for each format to do."""

from collections.abc import Sequence

from thrice.model import Effect, Finding
from thrice.tracking.report import Report, TopicReport

_BARS = "▁▂▃▄▅▆▇█"

RECENT_WEEKS = 13  # As many as the default window has, and as a table has room for.
VAGUE = "loosely related"
NO_CAUSE = "These compare two periods. They do not show what caused a change."
TUNE_ADVICE = "Your team rejected most of these findings, so change the reviewer's instructions rather than the code."


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sparkline(counts: Sequence[int]) -> str:
    """The lowest bar is kept for zero."""
    top = max(counts, default=0)
    return "".join(_BARS[max(1, round(count / top * (len(_BARS) - 1))) if count else 0] for count in counts)


def describe_effect(effect: Effect, before: str = "before the close") -> str:
    """Both shares and the interval, without the verdict."""

    def share(hits: int, total: int) -> str:
        return f"{hits:,} of {total:,}" + (f" ({hits / total:.0%})" if total else "")

    text = (
        f"{share(effect.before_hits, effect.before_total)} reviewed PRs {before}, "
        f"{share(effect.after_hits, effect.after_total)} opened after"
    )
    if effect.interval:
        low, high = effect.interval
        text += f"; change {low * 100:+.1f} to {high * 100:+.1f} points (95% interval)"
    return text


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.01 else f"{share:.0%}"


def describe_repos(report: Report) -> str:
    if len(report.repos) > 3:
        return f"{len(report.repos):,} repositories"
    return ", ".join(report.repos)


def describe_window(report: Report) -> str:
    if report.end is None:
        return "No round is dated, so the whole archive counts."
    dates = f"{report.start:%Y-%m-%d} to {report.end:%Y-%m-%d}" if report.start else f"up to {report.end:%Y-%m-%d}"
    length = "all time" if report.window == "all" else plural(int(report.window.removesuffix("d")), "day")
    return f"Window: {length}, {dates}{', ending at the newest round' if report.ends_at_newest_round else ''}."


def describe_totals(report: Report) -> str:
    return (
        f"{plural(report.finding_count, 'finding')} in {plural(report.round_count, 'round')} "
        f"on {plural(report.reviewed_prs, 'reviewed PR')}."
    )


def describe_threshold(report: Report) -> str:
    return f"on {report.threshold} or more PRs" if report.count == "prs" else f"in {report.threshold} or more rounds"


def describe_absence(report: Report) -> str:
    """Why no topic recurs."""
    if not report.round_count and not report.finding_count:
        if report.end is None:
            return "There are no reviews in the archive yet. Add some with `thrice sync` or `thrice import`."
        return "There are no reviews in this window."
    if not report.finding_count:
        return "Nothing recurs: every review in this window was clean."
    return f"Nothing recurs yet: no topic has come up {describe_threshold(report)}."


def describe_counts(entry: TopicReport) -> str:
    return (
        f"{plural(entry.finding_count, 'finding')} in {plural(entry.round_count, 'round')} "
        f"on {plural(entry.pr_count, 'PR')} ({percent(entry.share)} of those reviewed)"
    )


def describe_rejections(entry: TopicReport) -> str:
    return f"{entry.rejected_count:,} of {entry.rejected_count + entry.finding_count:,}"


def describe_outcomes(entry: TopicReport) -> str:
    accepted = f"{entry.accepted_count:,} accepted" if entry.accepted_count else "none accepted"
    rejected = f"{entry.rejected_count:,} rejected and not counted" if entry.rejected_count else "none rejected"
    return f"{accepted}, {rejected}"


def has_own_title(finding: Finding) -> bool:
    """False where the reviewer wrote only prose, and the title is just its opening words."""
    return not finding.text.startswith(finding.title.rstrip("…. "))


def location(finding: Finding) -> str:
    if not finding.path:
        return ""
    return f"{finding.path}:{finding.line}" if finding.line else finding.path


def pull_label(finding: Finding) -> str:
    """Without a hash sign, which GitHub would take for a reference."""
    return "unknown PR" if finding.pr is None else f"PR {finding.pr}"


def is_prominent(entry: TopicReport) -> bool:
    """A topic with an issue stays in view below the threshold: that is what a fix that worked looks like."""
    return entry.recurs or entry.issue_number is not None


def is_empty(report: Report) -> bool:
    """There is not even a window to state."""
    return not (report.round_count or report.finding_count or report.end)
