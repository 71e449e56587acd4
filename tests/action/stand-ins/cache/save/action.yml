name: Stand-in for actions/cache/save
description: Stores a folder once under a key. Like the real one, it succeeds even when it could not.
inputs:
  path:
    description: One folder.
    required: true
  key:
    description: The key.
    required: true
runs:
  using: node24
  main: main.js
