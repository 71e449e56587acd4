"""The REST API. Importing a module registers its routes."""

from . import comments, git, issues, repository, runs
from .routing import ROUTES, answer

__all__ = ["ROUTES", "answer", "comments", "git", "issues", "repository", "runs"]
