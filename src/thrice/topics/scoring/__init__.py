"""What each finding is about, by a trained model. Importing this package loads numpy and scipy."""

from thrice.topics.scoring.scores import BELONGS, COHESIVE, NEIGHBOURLY, Measure, Scores, score

__all__ = ["BELONGS", "COHESIVE", "NEIGHBOURLY", "Measure", "Scores", "score"]
