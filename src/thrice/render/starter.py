"""The files that `init` writes, and the snippets that `doctor` prints."""

import json
from collections.abc import Collection, Sequence

from thrice.model import Author
from thrice.render.escaping import plain

PLACEHOLDER = "OWNER/thrice@COMMIT"
SCHEDULE = """\
schedule:
  - cron: "17 */6 * * *\""""
CONCURRENCY = """\
concurrency:
  group: thrice
  cancel-in-progress: false"""


def workflow(action: str | None, reviewer_workflows: Sequence[str]) -> str:
    after_reviews = f"  workflow_run:\n    workflows: {json.dumps(list(reviewer_workflows))}\n    types: [completed]\n"
    return f"""\
name: Thrice

on:
{after_reviews if reviewer_workflows else ""}\
  {SCHEDULE.replace(chr(10), chr(10) + "  ")}
  workflow_dispatch:

# One run at a time. A cancelled waiting run loses nothing: the next one reads all that is new.
{CONCURRENCY}

permissions: {{}}

jobs:
  thrice:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      actions: read
      contents: read
      issues: write
      pull-requests: read
    steps:
      - uses: {action or PLACEHOLDER}
"""


def settings(known_apps: Sequence[str], other_bots: Sequence[Author], workflows: Sequence[str]) -> str:
    lines = ["# Thrice's settings. All are optional.", "threshold: 3", "window: 90d", "", "reviewers:"]
    lines.append("  known-apps: true" + (f" # Seen here: {', '.join(known_apps)}." if known_apps else ""))
    if other_bots:
        lines += ["  # These bots also comment on code. Uncomment those that you trust as reviewers.", "  # apps:"]
        lines += [f"  #   - {json.dumps({'login': plain(bot.login), 'id': bot.id})}" for bot in other_bots]
    if workflows:
        lines += ["  workflows:", *(f"    - {json.dumps(path)}" for path in workflows)]
    return "\n".join(lines) + "\n"


def run_marker(events: Collection[str]) -> str:
    """Only a `pull_request` run's commit is checked, and a comment's event names none."""
    has_pull = "pull_request" in events or "pull_request_target" in events
    number = "github.event.pull_request.number" if has_pull else "github.event.issue.number"
    sha = "${{ github.event.pull_request.head.sha }}" if has_pull else "$REVIEWED_COMMIT"
    run = "id=${{ github.run_id }} attempt=${{ github.run_attempt }}"
    return f"<!-- thrice:run v1 {run} pr=${{{{ {number} }}}} sha={sha} -->"
