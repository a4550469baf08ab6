# shellcheck shell=bash
# Usage: source enter.sh SCRATCH INPUT
rm -rf "$1" && mkdir "$1" && cp -r "$(dirname "${BASH_SOURCE[0]}")/$2" "$1/tree" &&
  cd "$1/tree" && git init -q && git add . && git commit -qm Save
