"""One seeded schedule: a repository's life, with Thrice running through it under faults."""

import json
import random
import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.fake_github import CONTRIBUTOR, MAINTAINER, FakeGitHub
from tests.harness import KEYWORDS, WORKFLOW
from thrice.settings import SETTINGS_PATH

from .forgers import Forgers
from .machine import Machine
from .maintainers import Maintainers
from .mishaps import Mishaps
from .oracle import BRANCH, WEEK, Oracle, Violation, require, shown_in, tokens_in
from .process import Process, wired_to
from .reviewers import Reviewers

STEPS = 8
MOST_REQUESTS = 400
REVIEWING = {
    "app_review": 10, "workflow_review": 6, "clean_review": 1, "runs_end": 3, "re_run": 2, "rewritten_for_a_push": 2,
    "run_expires": 0.5, "edit": 2, "deletion": 2, "pending_review": 2, "review_submitted": 3, "rejection": 0.5,
    "outsiders_pull": 1, "merge": 1, "chatter": 2, "ordinary_issue": 1,
}  # fmt: skip
REORDERING = {"edit": 3, "deletion": 3, "chatter": 1, "app_review": 1, "review_submitted": 1}
MAINTAINING = {
    "close_as_completed": 8, "close_as_not_planned": 1.5, "close_as_duplicate": 1, "reopen": 1, "retitle": 1,
    "relabel": 1, "add_a_note": 2, "lock": 1, "delete_issue": 0.7, "transfer_issue": 0.7, "remove_marker": 0.7,
    "relapse": 12,
}  # fmt: skip
STEP_KINDS = {
    "run": 6, "race": 3, "sync": 0.7, "track": 1, "dry_run": 0.7, "full_sync": 0.7, "quiet_run": 1.5, "forget": 1,
    "cancelled_wake_up": 1,
}  # fmt: skip
ARCHIVE_FAULTS = {"lost_archive": 3, "old_cache": 3, "concatenation": 2, "imported_archive": 1, "imported_dump": 1}
FEATURES = ("branch", "two_ids", "discovery", "issue_lag", "comment_lag")
FORGERIES = [name for name in vars(Forgers) if not name.startswith("_")]
MISHAPS = [name for name in vars(Mishaps) if not name.startswith("_")]


@dataclass(frozen=True)
class Setup:
    window: timedelta = timedelta(days=90)
    max_open: int = 10
    max_per_week: int = 3
    request_budget: int = 400
    page_size: int = 100
    issue_lag: int = 0
    comment_lag: int = 0
    branch: bool = False
    two_ids: bool = False
    discovery: bool = False
    edits_bump: bool = True
    mishap_rate: float = 0
    activity_rate: float = 0  # During a run.

    @classmethod
    def drawn(cls, rng, seed):
        discovery = seed % 25 == 24
        return cls(
            window=timedelta(days=rng.choice((30, 90))),
            max_open=rng.choice((2, 10, 10)),
            max_per_week=rng.choice((1, 3, 3, 9)),
            request_budget=rng.choice((20, 400, 400)),
            page_size=rng.choice((5, 8, 100)),
            issue_lag=rng.choice((0, 60, 300)),
            comment_lag=rng.choice((0, 0, 60)),
            branch=rng.random() < 0.25,
            two_ids=rng.random() < 0.25 and not discovery,
            discovery=discovery,
            edits_bump=rng.random() < 0.8,
            mishap_rate=rng.choice((0.01, 0.03, 0.05)),
            activity_rate=rng.choice((0, 0.02, 0.08)),
        )


class Simulation:
    def __init__(self, gh, folder, rng, setup):
        self.gh, self.folder, self.rng, self.setup = gh, folder, rng, setup
        self.fired, self.log = Counter(), []
        self.never_kept = []
        gh.page_size, gh.edits_bump = setup.page_size, setup.edits_bump
        gh.issue_lag, gh.comment_lag = setup.issue_lag, setup.comment_lag
        gh.permit(contents="write" if setup.branch else "read")
        own = {"GITHUB_TOKEN": gh.token_for(MAINTAINER), "THRICE_SETTINGS": str(folder / "laptop.yml")}
        self.action = Machine("action", folder, gh.env | {"GITHUB_ACTIONS": "true", "GITHUB_EVENT_NAME": "schedule"})
        self.laptop = Machine("laptop", folder, gh.env | own)
        (folder / "plain.yml").write_text("discovery: false")
        self.write_settings()
        self.reviewers = Reviewers(gh, rng)
        self.oracle = Oracle(gh, self.reviewers, setup, folder / "plain.yml")
        self.forgers = Forgers(gh, rng, self.reviewers)
        self.maintainers = Maintainers(gh, rng, self.reviewers, self.oracle.filed)
        self.mishaps = Mishaps(gh, rng, self._deliver)
        self._live = []

    def write_settings(self):
        setup = self.setup
        settings = {
            **({} if setup.discovery else KEYWORDS),
            **({"archive-branch": BRANCH} if setup.branch else {}),
            "window": f"{setup.window.days}d",
            "request-budget": setup.request_budget,
            "forget": self.never_kept,
            "reviewers": {"workflows": [WORKFLOW], "people": [CONTRIBUTOR.login]},
            "issues": {"max-open": setup.max_open, "max-per-week": setup.max_per_week},
        }
        self.gh.put_file(SETTINGS_PATH, json.dumps(settings))
        if setup.two_ids:
            settings["topics"] = [topic | {"id": f"my-{topic['id']}"} for topic in settings["topics"]]
        (self.folder / "laptop.yml").write_text(json.dumps(settings))

    def _note(self, name, detail=""):
        self.fired[name.replace("_", " ")] += 1
        self.log.append(f"{self.gh.now:%m-%d %H:%M:%S} {name} {detail}")

    def _choose(self, weights):
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def _machine(self):
        return self.action if self.rng.random() < 0.65 else self.laptop

    def _other(self, machine):
        return self.laptop if machine is self.action else self.action

    # The world.

    def happen(self, actor, name):
        self.gh.advance(3)
        planted = len(self.reviewers.plants)
        if getattr(actor, name)():
            plants = self.reviewers.plants[planted:]
            self._note(name, " ".join(f"{p.token}:{p.word}:{p.text.node_id}" for p in plants))
            return True
        return False

    def activity(self, maintaining=0.3):
        roll = self.rng.random()
        if roll < 0.15:
            return self.happen(self.forgers, self.rng.choice(FORGERIES))
        if roll < 0.15 + maintaining and self.happen(self.maintainers, self._choose(MAINTAINING)):
            return True
        return self.happen(self.reviewers, self._choose(REVIEWING))

    def wait(self):
        self.gh.advance(self.rng.choice((1, 5, 20, 200, 1200, 3600 * 5, 86400 * 2, 86400 * 8)))

    # Processes.

    def execute(self, *processes, faults=False, neck_and_neck=False):
        """To their ends, taking turns at random. If `neck_and_neck`, none writes until the others are about to."""
        for process in processes:
            self.log.append(f"{self.gh.now:%m-%d %H:%M:%S} > {process}")
            process.has_rival = len(processes) > 1
            budgets = self.gh.grants[process.env["GITHUB_TOKEN"]].budgets.values()
            process.has_faults = any(each.remaining < 300 and each.reset > self.gh.now for each in budgets)
            self.oracle.began(process)
            self._live.append(process)
            process.begin()
        turn = processes[0]
        while waiting := [process for process in processes if process.waiting]:
            if neck_and_neck:
                waiting = [process for process in waiting if not process.waiting.is_write] or waiting
            # Races are decided at the writes, so a rival is likeliest to overtake just before one.
            if turn not in waiting or self.rng.random() < (0.5 if turn.waiting.is_write else 0.1):
                turn = self.rng.choice(waiting)
            self._step(turn, processes, faults)
        self.gh.clear_faults()
        self.gh.issue_lag, self.gh.comment_lag = self.setup.issue_lag, self.setup.comment_lag
        for process in processes:
            said = (process.out + process.err).splitlines()
            self.log += [f"    {line}" for line in (*said, f"{process.machine.name} ended in {process.code}")]
            self.fired["runs"] += 1
            self.fired["backfill paused"] += "backfill paused" in process.err
            self.fired["duplicates closed"] += process.out.count("as a duplicate of")
            self.fired["relapses reopened"] += process.out.count("Reopened")
            self.oracle.ended(process)
        self.oracle.check_open_issues()
        return processes[0]

    def _step(self, process, everyone, faults):
        require(len(process.sent) < MOST_REQUESTS, "a run ends", process)
        self.gh.advance(self.rng.random() < 0.3)
        if faults and self._disturb(process):
            for each in everyone:
                each.is_disturbed = True
        # Writes are few and matter most.
        is_issue_write = process.waiting.is_write and "/issues" in process.waiting.target
        if faults and self.rng.random() < self.setup.mishap_rate * (6 if is_issue_write else 1):
            name = self.rng.choice(MISHAPS)
            self._note(name)
            for each in everyone:
                each.has_faults = True
            getattr(self.mishaps, name)(process)
            if name.startswith(("death", "cancelled")):
                return
        may_tear = faults and self.rng.random() < self.setup.mishap_rate * 3
        files = process.machine.files() if may_tear else None
        process.answer(self._deliver(process))
        if may_tear:
            self._tear(process, files)

    def _disturb(self, process):
        last = process.sent[-1] if process.sent else None
        is_paging = last and (last.operation == "Pulls" or 'rel="next"' in last.response.headers.get("link", ""))
        if is_paging and self.rng.random() < 3 * self.setup.activity_rate:
            name, happened = "change during paging", self.happen(self.reviewers, self._choose(REORDERING))
        else:
            name = "activity during a run"
            happened = self.rng.random() < self.setup.activity_rate and self.activity(maintaining=0.15)
        self.fired[name] += happened
        return happened

    def _deliver(self, process):
        filed = len(self.oracle.filed)
        try:
            return self.oracle.deliver(process)
        finally:
            process.sent.append(request := self.gh.requests[-1])
            self.log.append(f"      {process.machine.name} {request.line} {request.status}")
            if len(self.oracle.filed) > filed:
                self._note("issues created" if request.status == 201 else "creates that worked but answered an error")
            if request.line.startswith(("PATCH /git/refs", "POST /git/refs")) and request.status == 422:
                self._note("swaps lost on the data branch")

    def _tear(self, process, files):
        """If it has just appended to its archive, it dies part of the way through instead."""
        path = process.machine.archive
        before, after = files.get(path, b""), process.machine.read_archive()
        if len(after) > len(before) + 1 and after.startswith(before):
            self._note("torn_write")
            process.has_faults = True
            process.kill(files | {path: after[: self.rng.randrange(len(before) + 1, len(after))]})

    def thrice(self, machine, *arguments, faults=False):
        return self.execute(Process(machine, *arguments), faults=faults)

    # Steps.

    def run(self):
        machine = self._machine()
        self.thrice(machine, "run", faults=True)
        machine.keep_cache()

    def race(self):
        rivals = [Process(self.action, "run"), Process(self.laptop, self.rng.choice(("run", "run", "run", "track")))]
        self.rng.shuffle(rivals)
        was_settled = not self.oracle.is_unsettled
        self.execute(*rivals, faults=self.rng.random() < 0.5, neck_and_neck=self.rng.random() < 0.6)
        if was_settled and not any(each.has_faults or each.is_disturbed for each in rivals):
            self.oracle.check_open_issues(has_converged=True)

    def sync(self):
        self.thrice(self._machine(), "sync", faults=True)

    def full_sync(self):
        self.thrice(self._machine(), "sync", "--full", faults=True)

    def track(self):
        self.thrice(self._machine(), "track", faults=True)

    def dry_run(self):
        self.thrice(self._machine(), "run", "--dry-run", faults=True)

    def cancelled_wake_up(self):
        """Reviews arrive, and the run that they woke never starts."""
        self.happen(self.reviewers, "workflow_review")

    def settle(self, machine):
        self.gh.advance(max(self.setup.issue_lag, self.setup.comment_lag) + 1)
        for _ in range(20):
            process = self.thrice(machine, "run")
            if process.code == 0 and "backfill paused" not in process.err:
                return process
            self.gh.advance(hours=1)
        raise Violation("a backfill finishes", machine.name)

    def quiet_run(self, machine=None):
        machine = machine or self._machine()
        settled = self.settle(machine)
        # Time alone can free a place under the weekly cap, or move a verdict on a fix.
        filed = self.oracle.filed
        can_idle = "held back" not in settled.out and all(each.is_open for each in filed)
        idle = timedelta(days=self.rng.choice((0, 3, 15)) * can_idle, seconds=self.rng.choice((1, 30, 700)))
        times = [time for each in filed for time in (each.issue.created_at, *(e.at for e in each.issue.events))]
        if can_idle or not any(self.gh.ago(hours=1) <= time + WEEK <= self.gh.now + 2 * idle for time in times):
            self.gh.advance(idle)
            self.oracle.check_quiet(self.thrice(machine, "run"))

    def forget(self):
        """By the command, or in the settings. Mostly a comment that an issue quotes."""
        quoted = set().union(*(shown_in(filed.issue) for filed in self.oracle.filed))
        is_any = not quoted or self.rng.random() < 0.2
        chosen = self.reviewers.pick(lambda plant: is_any or plant.token in quoted)
        versions = [plant for plant in self.reviewers.plants if chosen and plant.text is chosen.text]
        tokens = {plant.token for plant in versions}
        if not chosen or any(p not in versions for token in tokens for p in self.reviewers.by_token[token]):
            return  # A replay holds the same words in another comment.
        for plant in versions:
            plant.is_forgotten = True
        if self.rng.random() < 0.3:
            self.never_kept.append(chosen.text.id)
            self.write_settings()
            self.oracle.forgotten_for_all |= tokens
        elif self.thrice(machine := self._machine(), "forget", chosen.text.id, faults=True).code == 0:
            self.oracle.forgot(machine, tokens)

    # What befalls an archive.

    def lost_archive(self, machine):
        machine.lose_archive()

    def old_cache(self, machine):
        machine.restore(self.rng.choice(machine.caches)) if machine.caches else machine.lose_archive()

    def concatenation(self, machine):
        machine.concatenate(self._other(machine), theirs_first=self.rng.random() < 0.5)

    def imported_archive(self, machine):
        self._import(machine, self._other(machine).whole_lines())

    def imported_dump(self, machine):
        path = f"/repos/{self.gh.repo}/{self.rng.choice(('pulls', 'issues'))}/comments?per_page=100&sort=updated"
        headers = {"authorization": f"token {self.gh.token_for(MAINTAINER)}"}
        self._import(machine, json.dumps(self.gh.respond("GET", path, headers, b"").json).encode())

    def _import(self, machine, data):
        (self.folder / "saved.json").write_bytes(data)
        self.oracle.imported |= tokens_in(data.decode())
        self.thrice(machine, "import", self.folder / "saved.json", "--settings", self.folder / "laptop.yml")

    def play(self):
        self.fired.update(f"schedules with {name.replace('_', ' ')}" for name in FEATURES if getattr(self.setup, name))
        for _ in range(self.rng.randint(8, 20)):
            self.gh.advance(hours=self.rng.choice((1, 20, 100)))
            self.activity(maintaining=0)
        for _ in range(STEPS):
            for _ in range(self.rng.choice((0, 2, 4, 6))):
                self.activity(maintaining=0.4)
            self.wait()
            if self.rng.random() < 0.3:
                name, machine = self._choose(ARCHIVE_FAULTS), self._machine()
                self._note(name, machine.name)
                getattr(self, name)(machine)
            self._note(name := self._choose(STEP_KINDS))
            getattr(self, name)()
        self.happen(self.reviewers, "runs_end")
        self.settle(self.laptop)
        self.quiet_run(self.action)
        self.oracle.check_all_filed()

    def close(self):
        for process in self._live:
            if process.waiting:
                process.kill()


@contextmanager
def simulation(seed=0, setup=None):
    """With a `setup`, nothing goes wrong unless a test says so."""
    rng = random.Random(seed)
    with ExitStack() as stack:
        gh = stack.enter_context(FakeGitHub(now=datetime(2026, 3, 2, tzinfo=UTC)))
        stack.enter_context(wired_to(gh))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sim = Simulation(gh, folder, rng, setup or Setup.drawn(rng, seed))
        stack.callback(sim.close)
        yield sim


@dataclass
class Outcome:
    seed: int
    invariant: str | None
    fired: Counter
    log: list


def play(seed):
    with simulation(seed) as sim:
        sim.log.append(str(sim.setup))
        try:
            sim.play()
        except Violation as violation:
            return Outcome(seed, violation.invariant, sim.fired, [*sim.log, f"VIOLATED {violation}"])
        return Outcome(seed, None, sim.fired, sim.log)
