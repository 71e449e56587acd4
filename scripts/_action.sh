#!/usr/bin/env bash
# Runs one step of scripts/_action.py with the Python from actions/setup-python.
set -euo pipefail

# That Python looks for libpython where GitHub's own runners keep it, so not in a container or on a self-hosted runner.
export LD_LIBRARY_PATH="${PYTHON%/*/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
# With -Es, Python ignores the caller's own Python set-up.
exec "$PYTHON" -BEs "${0%/*}/_action.py" "$1"
