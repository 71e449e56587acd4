name: Stand-in for actions/cache/restore
description: Restores the entry with this key, or else the newest that starts with it or with a restore key.
inputs:
  path:
    description: One folder.
    required: true
  key:
    description: The key.
    required: true
  restore-keys:
    description: Prefixes, one a line.
  lookup-only:
    description: Whether to leave the folder alone.
    default: "false"
outputs:
  cache-hit:
    description: Whether the key matched exactly. Empty if nothing matched.
  cache-matched-key:
    description: The key that matched.
runs:
  using: node24
  main: main.js
