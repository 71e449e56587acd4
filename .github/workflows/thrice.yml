name: Thrice

on:
  push: # Committing this file starts the first run, which reads the past reviews and saves them.
    branches: [main]
    paths: [.github/workflows/thrice.yml, .github/thrice.yml]
  schedule:
    - cron: "17 */6 * * *"
  workflow_run:
    workflows: [CI] # By its end, review apps have usually commented.
    types: [completed]
  workflow_dispatch:
    inputs:
      dry-run:
        description: Print the plan and write nothing
        type: boolean
        default: false

permissions: {}

concurrency:
  group: thrice
  cancel-in-progress: false

jobs:
  thrice:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      actions: read
      contents: read
      issues: write
      pull-requests: read
    steps:
      # Only to get the Action itself. On workflow_run this is the default branch, never the pull request.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./ # zizmor: ignore[self-repository] actionlint does not know `$/` yet.
        with:
          dry-run: ${{ inputs.dry-run }}
