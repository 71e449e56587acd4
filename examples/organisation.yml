# Save as .github/workflows/thrice.yml in ONE PRIVATE repository, to track several others from it.
# The archives go to this repository's cache and the topics to its job summaries. Any pull request to a public
# repository can read its caches, which would expose the reviews of the private ones.
#
# The job's own token cannot reach other repositories. Put a fine-grained token in the secret THRICE_TOKEN, with
# Issues: write, and Actions, Contents and Pull requests: read, on each of them. An app's installation token works
# too: add the app's login to `issues.authors` in each repository's .github/thrice.yml.
name: Thrice

on:
  schedule:
    - cron: "17 */6 * * *"
  workflow_dispatch:

permissions: {}

jobs:
  thrice:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      max-parallel: 2 # The jobs share the token's rate limit.
      matrix:
        repository: [acme/shop, acme/billing] # None of them should also run Thrice itself.
    concurrency:
      group: thrice-${{ matrix.repository }}
      cancel-in-progress: false
    steps:
      - uses: OWNER/thrice@COMMIT # Replace with the repository that holds Thrice, and a full commit hash of it.
        with:
          repository: ${{ matrix.repository }}
          token: ${{ secrets.THRICE_TOKEN }}
