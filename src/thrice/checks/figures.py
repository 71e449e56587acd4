"""What a backtest comes to, in numbers and in one sentence."""

from msgspec import Struct

HALF = 0.5
QUIET = 0.1


class Figures(Struct, frozen=True, omit_defaults=True):
    """Holds no text, and is stored in markers: add fields, and rename none."""

    caught: int = 0
    tested: int = 0
    caught_prs: int = 0
    tested_prs: int = 0
    untestable: int = 0
    others_hit: int = 0  # Findings outside the topic, on whose code it fires.
    others: int = 0
    lines_hit: int = 0  # Lines away from the topic's findings. They expose a check that fires on everything.
    lines: int = 0

    def catches(self, share: float) -> bool:
        return self.tested > 0 and self.caught / self.tested >= share

    def is_quiet(self, share: float = QUIET) -> bool:
        """With nothing else to try it on, a check is not known to be quiet."""
        return (
            self.others + self.lines > 0
            and _is_rare(self.others_hit, self.others, share)
            and _is_rare(self.lines_hit, self.lines, share)
        )

    @property
    def passes(self) -> bool:
        """It catches half, and is quiet elsewhere."""
        return self.catches(HALF) and self.is_quiet()

    def describe_catch(self) -> str:
        prs = "PR" if self.tested_prs == 1 else "PRs"
        return (
            f"would have caught {self.caught:,} of {self.tested:,}, on {self.caught_prs:,} of {self.tested_prs:,} {prs}"
        )

    def sentence(self) -> str:
        """Safe as it is in Markdown and in a terminal."""
        if not self.tested:
            return "It could not be tested on any finding."
        apart = f" ({self.untestable:,} more could not be tested)" if self.untestable else ""
        noise = (
            f", and fires on the code of {self.others_hit:,} of {self.others:,} other findings" if self.others else ""
        )
        return f"It {self.describe_catch()}{apart}{noise}."


def _is_rare(hits: int, total: int, share: float) -> bool:
    """In a small sample one hit exceeds any share, and may well be the same mistake. So one is let off."""
    return hits == 0 or hits / total <= share or (hits == 1 and total > 2 and share > 0)
