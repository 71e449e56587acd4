# Wrong on purpose, and never run: each zizmor and actionlint check in the catalogue must report something here.
.github/workflows/lint.yml: |
  on: pull_request_target
  permissions: write-all
  jobs:
    build:
      runs-on: ubuntu-latest
      steps:
        - uses: actions/checkout@v4
          with:
            no-such-input: 1
        - uses: example/example@main
        - run: echo "TITLE=${{ github.event.pull_request.title }}" >> $GITHUB_ENV
        - run: echo "::set-output name=a::b"
.github/workflows/invalid.yml: |
  on: push
  jobs:
    build:
      runs-on: ubuntu-latest
      no-such-key: 1
      steps:
        - run: "true"
