"""A model command that replays recorded answers.

    python benchmarks/recorded_model.py FOLDER NAME < prompt

The answer to a prompt is in FOLDER/NAME-HASH.answer, where HASH is of the prompt. If that file is missing, the prompt
is written beside it as NAME-HASH.prompt and the command fails. Have a model answer that prompt, and run again.
"""

import hashlib
import sys
from pathlib import Path


def main() -> None:
    folder, name = sys.argv[1:]
    prompt = sys.stdin.buffer.read()
    answer = Path(folder, f"{name}-{hashlib.sha256(prompt).hexdigest()[:10]}.answer")
    if not answer.exists():
        answer.with_suffix(".prompt").write_bytes(prompt)
        sys.exit(f"unanswered: {answer.with_suffix('.prompt')}")
    sys.stdout.buffer.write(answer.read_bytes())


if __name__ == "__main__":
    main()
