"""How well findings are grouped with a language model, from recorded answers, beside the built-in model.

    python benchmarks/model_quality.py CORPUS_FOLDER ANSWERS_FOLDER

For each set, the comments that the corpus has labels for go through `thrice label` and `thrice findings`. The answers
fit only the prompts that they were given for, so ANSWERS_FOLDER also keeps each set's archive as it was first imported.
A prompt that has no answer is written there: see recorded_model.py. It keeps the labelled archive too, so that the
grouping can still be scored after a change of wording has made the prompts differ.
"""

import argparse
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from topic_corpus import THRICE, labels_of, sets_in, thrice
from topic_scores import by_comment, score_topics

COLUMNS = ("precision", "recall", "f1", "top10")


def frozen(corpus: Path, name: str, answers: Path, folder: Path) -> Path:
    archive = answers / f"{name}.archive.jsonl"
    if not archive.exists():
        labelled = labels_of(corpus, name)
        rows = map(json.loads, (corpus / f"{name}.jsonl").read_bytes().splitlines())
        kept = (row for row in rows if row["id"] in labelled or "body" not in row)  # The others are pull requests.
        (folder / "comments.jsonl").write_text("\n".join(map(json.dumps, kept)), encoding="utf-8")
        (folder / "members.yml").write_text("reviewers: {members: true}", encoding="utf-8")
        thrice(folder, "import", "--any-bot", "--settings", "members.yml", "--archive", archive, "comments.jsonl")
    return Path(shutil.copy(archive, folder))


def replay_command(answers: Path, name: str) -> str:
    script = Path(__file__).resolve().with_name("recorded_model.py")
    return shlex.join([sys.executable, str(script), str(answers), name])


def label(archive: Path, name: str, answers: Path) -> str:
    """Labels the archive, and returns a note on the cost or on the missing answer."""
    model = ["--model=recorded", f"--model-command={replay_command(answers, name)}"]
    command = [*THRICE, "label", "--window=all", f"--archive={archive}", *model]
    ran = subprocess.run(command, cwd=archive.parent, capture_output=True, encoding="utf-8")
    if ran.returncode:
        sys.exit(ran.stderr)
    kept = answers / f"{name}.labelled.jsonl"
    if missing := re.search(r"unanswered: (.*\.prompt)", ran.stderr):
        if not kept.exists():
            return f"Not final: {missing[1]} has no answer."
        shutil.copy(kept, archive)
        return f"From the last full replay, since {missing[1]} has no answer."
    shutil.copy(archive, kept)
    findings = re.search(r"Findings labelled: ([\d,]+)", ran.stderr)[1]
    calls, tokens = re.search(r"calls: (\d+), prompt tokens: about ([\d,]+)", ran.stderr).groups()
    return f"{calls} calls, {int(tokens.replace(',', '')) / int(findings.replace(',', '')):.0f} prompt tokens a finding"


def rows_of(archive: Path) -> list[dict]:
    lines = thrice(archive.parent, "findings", "--window", "all", "--format", "jsonl", "--archive", archive)
    return [json.loads(line) for line in lines.split("\n") if line]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("answers", type=Path)
    options = parser.parse_args()
    corpus, answers = options.corpus.resolve(), options.answers.resolve()
    answers.mkdir(parents=True, exist_ok=True)
    print(f"{'':<26}" + "".join(f"{column:>11}" for column in COLUMNS))
    for name in sets_in(corpus):
        with tempfile.TemporaryDirectory() as temporary:
            archive = frozen(corpus, name, answers, Path(temporary))
            without = rows_of(archive)
            outcome = label(archive, name, answers)
            for title, rows, note in (("built-in", without, ""), ("language model", rows_of(archive), outcome)):
                scores = score_topics(labels_of(corpus, name), by_comment(rows, (row["topic"] for row in rows)))
                print(f"{name:<10}{title:<16}" + "".join(f"{scores[each]:>11.3f}" for each in COLUMNS) + f"  {note}")


if __name__ == "__main__":
    main()
