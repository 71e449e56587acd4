"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import gc

import click

from thrice.cli import checking, compacting, labelling, reading, setup, writing
from thrice.cli.failures import reporting_failures


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="thrice", message="%(prog)s %(version)s")
def thrice() -> None:
    """When code review says it three times, fix the mechanism.

    Start with `thrice sync`, then `thrice report`. Both only read from GitHub.
    """


for command in (
    *writing.COMMANDS,
    *compacting.COMMANDS,
    *labelling.COMMANDS,
    *reading.COMMANDS,
    *checking.COMMANDS,
    *setup.COMMANDS,
):
    thrice.add_command(command)


def main(arguments: list[str] | None = None) -> None:
    # A run builds many long-lived records and few cycles, so frequent collections only cost time.
    gc.set_threshold(500_000)
    with reporting_failures():
        thrice.main(arguments, prog_name="thrice")
