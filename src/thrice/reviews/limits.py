"""What one comment may cost. Work is counted, not timed, so every machine refuses the same comments."""

MAX_CHARACTERS = 262_144  # Four times what GitHub lets a person post.
MAX_NESTING = 32
MAX_STEPS = 40_000
MAX_REMARKS = 1_000


class Unparsable(Exception):
    """The comment is past a limit. The message names the limit and holds none of the comment."""


class Budget:
    """The Markdown parser's steps left for one comment. It bounds the parser's quadratic cases."""

    def __init__(self) -> None:
        self.left = MAX_STEPS

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise Unparsable(f"its markup takes more than {MAX_STEPS:,} steps to read")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise Unparsable(f"it is nested more than {MAX_NESTING} levels deep")
