# Save as .github/workflows/thrice.yml. It can write nothing: the topics appear in each run's job summary.
name: Thrice

on:
  schedule:
    - cron: "17 6 * * *"
  workflow_dispatch:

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
      issues: read
      pull-requests: read
    steps:
      - uses: OWNER/thrice@COMMIT # Replace with the repository that holds Thrice, and a full commit hash of it.
        with:
          report-only: true
