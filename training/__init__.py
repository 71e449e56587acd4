"""Trains the model in `thrice.topics.scoring`. See docs/model.md."""
