"""The sorts of mechanism that stop a habit where no ready-made lint rule does. Each kind names one."""

MECHANISMS = {
    "boundaries": "A check of module boundaries suits this: declare what may import what, and enforce it in CI.",
    "budget": "A budget suits this: measure the time, queries or allocations in CI, and fail when they grow.",
    "consistency": "A consistency check suits this: a step in CI that fails when the two sides no longer agree.",
    "coverage": "A gate on the tests suits this: require coverage of changed lines, or run mutation tests on them.",
    "edge-test": "Shared test cases suit this: run new code against a table of edge cases, or a property-based test.",
    "failure-test": "Tests that inject failures suit this: make each step fail in turn, and assert on what is left.",
    "guide": "This takes judgement, so an entry in the contributors' guide suits it, with a good and a bad example.",
    "helper": "A shared helper suits this: do it right in one place, and add a check that forbids going around it.",
    "linter": "A linter suits this: look for a rule in the one that you use, or write a custom rule for this form.",
    "matrix": "A job in CI suits this: run the real thing, from a clean state, everywhere that it has to work.",
    "one-source": "A single source suits this: generate the copies from it, and fail CI when they are out of date.",
    "pattern": "A custom check suits this: a regular expression or an ast-grep rule that runs before each commit.",
    "prose": "A prose linter such as Vale suits this, with the project's own terms and style rules.",
    "scanner": "A scanner suits this: run one for secrets or vulnerable dependencies on every pull request.",
    "schema": "A schema suits this: declare what is valid once, and check the data against it where it enters.",
    "stress": "A stress run suits this: repeat the tests in CI in random order, under a race detector or sanitiser.",
    "template": "A template suits this: a line in the pull request's checklist, or a required section in the document.",
    "types": "Stricter types suit this: declare them so that the type checker rejects the mistake, and run it in CI.",
}
