# Save as .github/workflows/thrice.yml. It keeps the archive for good on a branch, which Thrice makes.
name: Thrice

on:
  schedule:
    - cron: "17 */6 * * *" # Review apps start no workflow, so look for their reviews.
  workflow_run:
    workflows: [Review] # Your reviewer workflows, by name. Remove this trigger if you have none.
    types: [completed]
  issue_comment: # Optional: without it, a /thrice command on an issue waits for the next run.
    types: [created, edited]
  workflow_dispatch:

permissions: {}

jobs:
  thrice:
    if: >-
      github.event_name != 'issue_comment'
      || (!github.event.issue.pull_request && contains(github.event.comment.body, '/thrice'))
    concurrency: # On the job, so that a comment that starts nothing cannot cancel a waiting run.
      group: thrice # One group for the whole repository, so that two runs never race.
      cancel-in-progress: false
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
