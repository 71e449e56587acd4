# Save as .github/workflows/thrice.yml. It keeps the archive for good on a branch, which Thrice makes.
name: Thrice

on:
  schedule:
    - cron: "17 */6 * * *" # Review apps start no workflow, so look for their reviews.
  workflow_run:
    workflows: [Review] # Your reviewer workflows, by name. Remove this trigger if you have none.
    types: [completed]
  workflow_dispatch:

permissions: {}

concurrency:
  group: thrice # One group for the whole repository, so that two runs never race.
  cancel-in-progress: false

jobs:
  thrice:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      actions: read
      contents: write # This also allows merging pull requests, so protect the default branch.
      issues: write
      pull-requests: read
    steps:
      - uses: OWNER/thrice@COMMIT # Replace with the repository that holds Thrice, and a full commit hash of it.
        with:
          archive-branch: thrice-archive
