#!/usr/bin/env bash
# Fails if the working tree runs over 0.5% more instructions than the commit GOOD, or is wrong.
#
#   git bisect start HEAD GOOD && git bisect run ./bisect.sh GOOD
#
# Name GOOD by its hash or a tag, since HEAD moves. Further arguments go to `qbench race`.
set -uo pipefail

# Any code above 127 ends the bisection, and 125 skips a commit.
stop() { echo "error: $1" >&2; exit 128; }

(($# > 0)) || stop "name the commit to compare with, as in ./bisect.sh v1.0"
good=$1
shift
qbench=$(command -v qbench || echo @PROGRAM@)
work=$(mktemp -d) || stop "cannot make a scratch folder; check TMPDIR"
trap 'rm -rf "$work"' EXIT

build() { cmake -S "$1" -B "$2" >/dev/null && cmake --build "$2" >/dev/null; }

mkdir "$work/source"
git archive "$good" | tar -x -C "$work/source" || stop "cannot read $good; name a commit"
build "$work/source" "$work/old" || stop "$good does not build; name a commit that does"
build . "$work/new" || exit 125

"$qbench" race "old=$work/old/lib@NAME@.so" "new=$work/new/lib@NAME@.so" --n 10 --budget 0.2s \
  --metric instructions --max-ratio "${MAX_RATIO:-1.005}" --out "${OUT:-$work/out}" "$@"
status=$?
((status != 2)) || exit 128
exit "$status"
