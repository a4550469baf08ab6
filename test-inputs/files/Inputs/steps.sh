# shellcheck shell=bash
# Usage: source steps.sh SCRATCH
# Enters SCRATCH/tree, a copy of `project`, and defines the steps that these tests share.
inputs=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
scratch=$1

# fresh [FILTER...] starts again, with each source passed through FILTER.
fresh() {
  cd "$scratch" && rm -rf tree && cp -r "$inputs/project" tree && cd tree &&
    filter_sources "${@:-cat}"
}

filter_sources() {
  local file
  for file in src/main.cu include/sample.cuh; do
    "$@" <"$file" >"$scratch/filtered" && cp "$scratch/filtered" "$file" || return
  done
}

# exits STATUS COMMAND...
exits() {
  local status=0
  "${@:2}" || status=$?
  ((status == $1)) || { echo "expected exit status $1, but got $status" >&2 && return 1; }
}

same_tree() { diff -r --no-dereference --exclude=.git "$1" "$2"; }

# Migrates the current folder in place. The patch and --out must give the same tree, and a
# second run must change nothing.
migrates() {
  local copy
  rm -rf "$scratch"/{git,patch,out} && cp -a . "$scratch/git" && cp -a . "$scratch/patch" &&
    "$TEX2OBJ" migrate --diff >"$scratch/diff" && test -s "$scratch/diff" &&
    (cd "$scratch/git" && git apply --whitespace=nowarn ../diff) &&
    (cd "$scratch/patch" && patch -p1 --batch --fuzz=0 <../diff) &&
    "$TEX2OBJ" migrate --out "$scratch/out" &&
    "$TEX2OBJ" migrate --force && "$TEX2OBJ" migrate --diff >"$scratch/diff" &&
    test ! -s "$scratch/diff" || return
  for copy in git patch out; do
    same_tree . "$scratch/$copy" || return
  done
}

# commutes FILTER... checks that filtering and migrating give the same bytes in either order.
commutes() {
  if [[ ! -d $scratch/plain ]]; then
    fresh && "$TEX2OBJ" migrate --force && cp -r . "$scratch/plain" || return
  fi
  cd "$scratch" && rm -rf expected && cp -r plain expected && cd expected &&
    filter_sources "$@" && fresh "$@" && not diff -r . "$inputs/project" >/dev/null &&
    migrates && diff -r --exclude='tex2obj*.h' ../expected .
}

export LC_ALL=C
rm -rf "$scratch" && mkdir "$scratch" && fresh
