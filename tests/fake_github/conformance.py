"""Checks requests and responses against GitHub's own OpenAPI and GraphQL schemas."""

import functools
import json
import os
import re
from pathlib import Path

import graphql
from jsonschema import Draft4Validator, FormatChecker
from jsonschema.exceptions import best_match

# Resolved now, because tests change directory and environment.
FOLDER = Path(name).resolve() if (name := os.environ.get("THRICE_TEST_SCHEMAS")) else None

KEYWORDS = {"type", "enum", "required", "format", "pattern", "minLength", "maxLength", "minimum", "maximum", "maxItems"}
COMBINERS = {"allOf", "anyOf", "oneOf"}
TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)")
FORMATS = FormatChecker(())
FORMATS.checks("date-time")(lambda value: not isinstance(value, str) or TIME.fullmatch(value))
ZEROED = str.maketrans("123456789", "0" * 9)

_conforming = set()


def _read(name):
    if not (FOLDER / name).exists():
        raise FileNotFoundError(f"THRICE_TEST_SCHEMAS has no {name}; run: scripts/fetch-schemas {FOLDER}")
    return (FOLDER / name).read_text(encoding="utf-8")


@functools.cache
def real_graphql():
    return graphql.build_schema(_read("schema.graphql"), assume_valid=True, no_location=True)


@functools.cache
def _openapi():
    return json.loads(_read("openapi.json"))


def check_request(request):
    if request.is_graphql:
        query = request.json.get("query") if isinstance(request.json, dict) else None
        problems = _check_query(query) if request.method == "POST" and query else ["is not a POST with a query"]
    elif template := _template(request.method, request.encoded_path):
        problems = [*_check_parameters(request, template), *_check_body(request, template)]
    else:
        problems = ["is not an operation of GitHub's"]
    return [f"{request.line}: {problem}" for problem in problems]


def check_response(request, response):
    """GraphQL answers need no check: they come from executing a schema that is compared with GitHub's."""
    template = not request.is_graphql and response.raw is None and _template(request.method, request.encoded_path)
    if not template:
        return []
    body, outline = _thin(response.json)
    key = (request.method, template, response.status, outline)
    if key in _conforming:
        return []
    problems = _problems(_response_validator(*key[:3]), body)
    if not problems:
        _conforming.add(key)
    return [f"{request.line} answered {response.status}: {problem}" for problem in problems]


def _thin(value):
    """The value with one list item of each outline, and its own outline. Validating every row would be too slow."""
    if isinstance(value, dict):
        parts = {name: _thin(inner) for name, inner in value.items()}
        return {name: part[0] for name, part in parts.items()}, tuple((name, part[1]) for name, part in parts.items())
    if isinstance(value, list):
        kinds = {outline: item for item, outline in map(_thin, value)}
        return list(kinds.values()), frozenset(kinds)
    if isinstance(value, str) and len(value) <= 32:  # Short enough to be an enum's value or a time.
        return value, value.translate(ZEROED)
    return value, type(value)


@functools.cache
def _check_query(query):
    try:
        return [problem.message for problem in graphql.validate(real_graphql(), graphql.parse(query))]
    except graphql.GraphQLError as problem:
        return [problem.message]


def _check_parameters(request, template):
    validators = _query_validators(request.method, template)
    for name, text in request.query.items():
        if name not in validators:
            yield f"has no parameter {name!r}"
            continue
        value = text
        if validators[name].schema.get("type") in ("integer", "boolean") and re.fullmatch(r"\d+|true|false", text):
            value = json.loads(text)
        # `created` is typed as one time, but documented as taking the ranges of the search syntax.
        if name != "created":
            yield from (f"{name}: {problem}" for problem in _problems(validators[name], value))


def _check_body(request, template):
    body = _operation(request.method, template).get("requestBody")
    if request.json is None:
        return ["needs a body"] if body and body.get("required") else []
    return _problems(_body_validator(request.method, template), request.json) if body else ["takes no body"]


def _problems(validator, value):
    found = [best_match([problem]) for problem in validator.iter_errors(value)] if validator else []
    return [f"{problem.json_path}: {problem.message[:300]}" for problem in found]


def _operation(method, template):
    return _openapi()["paths"][template][method.lower()]


def _parameters(method, template, place):
    parameters = map(_follow, _operation(method, template).get("parameters", ()))
    return {parameter["name"]: parameter for parameter in parameters if parameter["in"] == place}


@functools.lru_cache(maxsize=4096)
def _template(method, path):
    fitting = [
        template
        for template, operations in _openapi()["paths"].items()
        if method.lower() in operations
        and path.startswith(template.partition("{")[0])
        and _pattern(method, template).fullmatch(path)
    ]
    return min(fitting, key=lambda template: template.count("{"), default=None)


@functools.cache
def _pattern(method, template):
    parameters = _parameters(method, template, "path")

    def fill(match):
        parameter = parameters.get(match[1], {})
        if parameter.get("x-multi-segment"):
            return ".*"
        return r"\d+" if parameter.get("schema", {}).get("type") == "integer" else "[^/]+"

    return re.compile(re.sub(r"\{([^}]+)}", fill, template))


@functools.cache
def _query_validators(method, template):
    return {name: _validator(parameter) for name, parameter in _parameters(method, template, "query").items()}


@functools.cache
def _body_validator(method, template):
    return _validator(_operation(method, template)["requestBody"]["content"].get("application/json", {}))


@functools.cache
def _response_validator(method, template, status):
    response = _follow(_operation(method, template)["responses"].get(str(status), {}))
    return _validator(response.get("content", {}).get("application/json", {}), closed=status < 300)


def _validator(holder, closed=True):
    return Draft4Validator(_convert(holder["schema"], closed), format_checker=FORMATS) if "schema" in holder else None


def _follow(node):
    while "$ref" in node:
        _, _, section, name = node["$ref"].split("/")
        node = _openapi()["components"][section][name]
    return node


def _convert(node, closed):
    """OpenAPI 3.0 as plain JSON Schema. `closed` also refuses unknown properties, to catch a misspelt optional one."""
    node = _follow(node)
    schema = {key: node[key] for key in KEYWORDS & node.keys()}
    for key in COMBINERS & node.keys():
        # GitHub's own alternatives overlap, so a real answer can fit more than one.
        schema["anyOf" if key == "oneOf" else key] = [_convert(part, closed and key != "allOf") for part in node[key]]
    if "items" in node:
        schema["items"] = _convert(node["items"], closed)
    if node.get("additionalProperties") is False:
        schema["additionalProperties"] = False
    if node.get("properties"):
        schema["properties"] = {name: _convert(inner, closed) for name, inner in node["properties"].items()}
        if closed and not node.get("additionalProperties") and not COMBINERS & node.keys():
            schema["additionalProperties"] = False
    return {"anyOf": [schema, {"type": "null"}]} if node.get("nullable") else schema
