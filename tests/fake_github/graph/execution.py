"""Validates, prices and runs a query, and words its errors as GitHub does."""

import functools
import re
from pathlib import Path

import graphql
from graphql import FieldNode, FragmentDefinitionNode, FragmentSpreadNode, GraphQLError

from ..wire import Response
from .objects import Objects, Problem

MOST_NODES = 500_000
# Validation is slow, and look-ups that differ only in their number are valid or invalid together.
BY_NUMBER = re.compile(r"n\d+: (\w+)\(number: \d{1,9}\) (\{ \.\.\.\w+ \})(?: n\d+: \1\(number: \d{1,9}\) \2)*")


@functools.cache
def schema():
    return graphql.build_schema(Path(__file__).with_name("schema.graphql").read_text())


def operation_name(payload):
    if not isinstance(payload, dict):
        return None
    named = re.search(r"\bquery\s+(\w+)", str(payload.get("query")))
    return payload.get("operationName") or (named and named[1])


@functools.lru_cache(maxsize=256)
def _prepare(text):
    try:
        document = graphql.parse(text)
    except GraphQLError as problem:
        return None, [problem]
    return document, _validate(BY_NUMBER.sub(r"n1: \1(number: 1) \2 ", text))


@functools.lru_cache(maxsize=256)
def _validate(text):
    return graphql.validate(schema(), graphql.parse(text))


def answer(gh, request, budget):
    payload = request.json or {}
    variables, name = payload.get("variables") or {}, payload.get("operationName")
    document, problems = _prepare(payload.get("query") or "")
    if problems:
        return Response(200, {"errors": [problem.formatted for problem in problems]})
    connections, nodes = _measure(document, name, variables)
    if nodes > MOST_NODES:
        message = f"This query requests up to {nodes:,} possible nodes which exceeds the maximum limit of 500,000."
        return Response(200, {"errors": [{"type": "MAX_NODE_LIMIT_EXCEEDED", "message": message}]})
    cost = max(1, round(connections / 100))
    budget.spend(cost)
    root = Objects(gh, request.grant).query(budget, cost)
    result = graphql.execute_sync(schema(), document, root, variable_values=variables, operation_name=name)
    errors = {"errors": [_word(problem) for problem in result.errors]} if result.errors else {}
    return Response(200, {"data": result.data, **errors})


def _word(problem):
    cause = problem.original_error
    if isinstance(cause, Problem):
        return {"type": cause.type, **problem.formatted}
    if problem.path:
        raise problem  # A bug in a resolver must not pass for GitHub's answer.
    return problem.formatted


def _measure(document, name, variables):
    """How many connections the query opens and how many nodes it gets, if every page is full."""
    fragments = {node.name.value: node for node in document.definitions if isinstance(node, FragmentDefinitionNode)}
    connections = nodes = 0

    def walk(parent, times):
        nonlocal connections, nodes
        for node in parent.selection_set.selections if parent.selection_set else ():
            size = 1
            for argument in (node.arguments or ()) if isinstance(node, FieldNode) else ():
                value = graphql.value_from_ast_untyped(argument.value, variables)
                if argument.name.value in ("first", "last") and isinstance(value, int):
                    size, connections, nodes = value, connections + times, nodes + times * value
            walk(fragments[node.name.value] if isinstance(node, FragmentSpreadNode) else node, times * size)

    if operation := graphql.get_operation_ast(document, name):
        walk(operation, 1)
    return connections, nodes
