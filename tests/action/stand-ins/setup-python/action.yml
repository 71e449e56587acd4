name: Stand-in for actions/setup-python
description: Offers the Python that runs the tests.
inputs:
  python-version:
    description: Ignored.
  update-environment:
    description: Whether to put it on the job's PATH.
    default: "true"
outputs:
  python-path:
    description: Its path.
runs:
  using: node24
  main: main.js
