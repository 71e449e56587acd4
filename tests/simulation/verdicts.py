"""Whether a habit goes on after its issue was closed, counted from what was planted."""

from .shown import effect_in
from .violation import require

# Thrice says "down" below half of the earlier share. The rest is room for reviews that only one side can count.
GOES_ON = 0.75
FEWEST_PRS = 3


def check_verdict(filed, closed_at, reviewers, due, window, until):
    """`due` are the plants that Thrice must have counted, and `until` is when it last read any."""
    if not effect_in(filed.issue.body).startswith("Down"):
        return
    reviews = [(plant.pr, plant.text.created_at) for plant in reviewers.plants if plant.may_count]
    reviews += [(comment.thread, comment.created_at) for comment in reviewers.clean]
    hits = [plant for plant in reviewers.plants if plant.word == filed.word and plant.may_count]

    before = {pr for pr, at in reviews if closed_at - window <= at <= closed_at}
    hit_before = {plant.pr for plant in hits if plant.pr in before and plant.text.created_at <= closed_at}
    after = {pr for pr, at in reviews if pr.created_at > closed_at and reviewers.gh.now - window <= at <= until}
    hit_after = {p.pr for p in hits if p in due and p.pr in after and p.text.created_at <= until and not p.is_rejected}

    goes_on = len(hit_after) >= FEWEST_PRS and len(hit_after) * len(before) >= GOES_ON * len(hit_before) * len(after)
    counts = f"{len(hit_before)} of {len(before)} PRs, then {len(hit_after)} of {len(after)}"
    detail = f"{filed.word} was on {counts}, and issue {filed.issue.number} says: {effect_in(filed.issue.body)}"
    require(not goes_on, "no verdict is down while the habit goes on", detail)
