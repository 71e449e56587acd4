"""The GraphQL API, executed on a subset of GitHub's schema."""

from .execution import answer, operation_name, schema

__all__ = ["answer", "operation_name", "schema"]
