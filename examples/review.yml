# Save as .github/workflows/review.yml: a reviewer of your own, whose comments Thrice can verify.
# List that path under `reviewers.workflows` in .github/thrice.yml, and the name below in Thrice's `workflow_run`.
name: Review

on:
  pull_request:

permissions: {}

jobs:
  review:
    if: github.event.pull_request.head.repo.full_name == github.repository # A fork's token cannot comment.
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false

      # Replace with your reviewer. It prints findings such as "1. [P1] Retry never stops", or "No issues found."
      - name: Review
        run: ./review > "$RUNNER_TEMP/review.md"

      # The workflow appends the marker, not the reviewer, whose words a pull request can steer.
      - name: Post the review
        if: ${{ !cancelled() }} # Also when the reviewer fails the job over a finding.
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          PR: ${{ github.event.pull_request.number }}
          HEAD_SHA: ${{ github.event.pull_request.head.sha }} # Not github.sha, which is a merge commit.
        run: |
          # A reviewer that said nothing did not review. The cut leaves the marker room in GitHub's longest comment.
          [ -s "$RUNNER_TEMP/review.md" ] || exit 0
          marker="<!-- thrice:run v1 id=$GITHUB_RUN_ID attempt=$GITHUB_RUN_ATTEMPT pr=$PR sha=$HEAD_SHA -->"
          jq --raw-input --slurp --arg marker "$marker" '{body: (.[:65000] + "\n\n" + $marker)}' "$RUNNER_TEMP/review.md" |
            curl --silent --show-error --fail --output /dev/null --json @- \
              --header "Authorization: Bearer $GH_TOKEN" "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues/$PR/comments"
