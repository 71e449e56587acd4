# Save as .github/thrice.yml on the default branch. The file is optional, and so is every key.

# A topic recurs when it is raised on this many pull requests within the window. These are the defaults.
threshold: 3
window: 90d

reviewers:
  # Well-known review apps count without being listed.
  apps:
    - login: acme-review[bot]
  # Workflows that review pull requests and end each comment with the run marker, as review.yml does.
  workflows:
    - .github/workflows/review.yml
  # People whose comments count as findings.
  people: [octocat]

ignore:
  paths: ["vendor/**", "**/*.generated.ts"]
  authors: ["dependabot[bot]"] # Findings on their pull requests do not count.
  below: medium

# Your own topics take their findings first. The rest are grouped by likeness, unless `discovery` is false.
topics:
  - id: tenant-scope
    name: Query not limited to the tenant
    keywords: [tenant, organisation id]
    guidance: Reach the database through `scoped()`, which adds the tenant.
    check: '\.objects\.all\(' # A pattern for the mistake. The issue shows what it would have caught.
  - id: migrations
    name: Unsafe migration
    paths: ["db/migrate/**"]
  - id: spelling
    keywords: [typo, misspelled]
    mute: true # Counted, but never filed.

issues:
  label: thrice
  max-per-week: 3
  max-open: 10
  relapse: reopen # Or `report`, to leave a fixed topic's issue closed when it comes back.
