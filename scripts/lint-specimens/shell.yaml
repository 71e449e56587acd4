# Wrong on purpose, and never run: each ShellCheck code in the catalogue must report something here.
lint.sh: |
  #!/bin/bash
  set -e
  unused=1
  never_called() { echo never; }
  work() {
    local out=$(date)
    echo $out $* $@ $(date) "$missing"
  }
  for file in $(ls); do printf '%s %s' "$file"; done
  if work; then echo "$(date)"; fi
  exit 0
  echo unreachable
lax.sh: |
  #!/bin/bash
  cd build
  rm -r "$1/"*
broken.sh: |
  #!/bin/bash
  if true; then
