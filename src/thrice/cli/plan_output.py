"""Say what a plan would do, or did."""

import click
from msgspec.structs import replace

from thrice.app.apply import Done
from thrice.cli import actions
from thrice.plan.actions import Action, CloseDuplicate, Open, Plan, Reopen
from thrice.render import markdown, marker
from thrice.render.escaping import inline, plain
from thrice.render.phrases import plural
from thrice.tracking.report import Report


def describe(action: Action, number: int | None = None) -> str:
    """With the issue's number, as something done; without, as something planned."""
    if isinstance(action, Open):
        return f"Opened issue {number}: {action.title}" if number else f"Would open an issue: {action.title}"
    if isinstance(action, CloseDuplicate):
        return f"{'Closed' if number else 'Would close'} issue {action.number} as a duplicate of {action.original}"
    if isinstance(action, Reopen):
        return f"{'Reopened' if number else 'Would reopen'} issue {action.number}: {action.topic_id} has relapsed"
    return f"{'Updated' if number else 'Would update'} issue {action.number}: {action.topic_id}"


def print_steps(done: Done) -> None:
    for step in done.steps:
        click.echo(plain(f"{describe(step.action, step.number)} ({step.url})"))


def print_plan(plan: Plan) -> None:
    for action in plan.actions:
        click.echo(plain(describe(action)))
        if isinstance(action, Open) and (found := marker.find(action.body)):
            click.echo("".join(f"  | {plain(line)}\n" for line in action.body.split("\n")[: found.line - 1]))


def print_totals(plan: Plan) -> None:
    recurring = [entry for entry in plan.report.topics if entry.recurs]
    waiting = sum(entry.state == "waiting" for entry in recurring)
    click.echo(
        f"{plural(len(recurring), 'recurring topic')} in {plural(plan.report.reviewed_prs, 'reviewed PR')}"
        + (f", {waiting:,} held back." if waiting else ".")
        + ("" if plan.actions else " No issue to write.")
    )


def publish(plan: Plan | None, done: Done, said: list[str]) -> None:
    """The Action's outputs and job summary. There is no plan if the run failed first."""
    recurring = [entry.topic.id for entry in plan.report.topics if entry.recurs] if plan else []
    actions.set_outputs({"recurring-topics": recurring, "opened-issues": [step.number for step in done.opened]})
    if plan:
        actions.add_summary(markdown.render(_after(plan.report, done)))
    lines = [*(describe(step.action, step.number) for step in done.steps), *said]
    if plan and not done.steps:
        lines += map(describe, plan.actions)
    if lines:
        actions.add_summary("### This run\n\n" + "".join(f"- {inline(line)}\n" for line in lines[:100]))


def _after(report: Report, done: Done) -> Report:
    opened = {step.action.topic_id: step for step in done.opened}
    topics = [
        replace(entry, state="open", issue_number=step.number, issue_url=step.url)
        if (step := opened.get(entry.topic.id))
        else entry
        for entry in report.topics
    ]
    return replace(report, topics=tuple(topics))
