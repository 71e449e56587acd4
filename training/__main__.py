"""Trains the model, and writes it into the package.

    python -m training CORPUS_FOLDER WORK_FOLDER

The teacher and its lessons are kept in the work folder. Delete either to have it made again, which needs PyTorch.
"""

import argparse
from pathlib import Path

from thrice.topics.scoring import model
from training import lessons, student
from training.examples import labelled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, help="a folder with kinds.jsonl")
    parser.add_argument("work", type=Path)
    options = parser.parse_args()
    if not (options.work / "lessons.npz").exists():
        from training import teacher

        examples, folder = labelled(options.corpus), options.work / "teacher"
        if not folder.exists():
            teacher.fine_tune(examples, folder)
        lessons.write(teacher.teach(examples, folder), options.work)
    student.train(lessons.read(options.work), model.FILE)
    print(f"Wrote {model.FILE}, {model.FILE.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
