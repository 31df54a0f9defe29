# shellcheck shell=bash disable=SC2034 # the benchmarks read the variables
# What the benchmarks of the grader share.

tools/setup grade test data || exit 2

grader=build/forge-grade
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkfifo "$work/silence"
poll_seconds=0.01
missed=0

broken() {
  echo "bench: $*" >&2
  exit 2
}

seconds_since() {
  jq -n "${EPOCHREALTIME/,/.} - ${1/,/.}"
}

median() {
  jq -s 'sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2' <<<"$*"
}

# Runs the grader into $work/output, and sets $seconds and $megabytes. Its children's memory is not
# its own. The loop starts no process, so it takes next to nothing from what it measures.
measure() {
  local start=$EPOCHREALTIME pid peak=0 name value
  $grader "$@" ${SANDBOX:+--sandbox "$SANDBOX"} >"$work/output" 2>"$work/errors" &
  pid=$!
  while kill -0 "$pid" 2>/dev/null; do
    while read -r name value _; do
      [ "$name" != VmHWM: ] || peak=$value
    done <"/proc/$pid/status"
    read -r -t "$poll_seconds" <>"$work/silence"
  done 2>/dev/null
  wait "$pid" || broken "the grader failed: $(<"$work/errors")"
  seconds=$(seconds_since "$start")
  megabytes=$((peak / 1024))
}

# row WHAT VALUE [<=|>= TARGET]
row() {
  local verdict=
  if [ $# = 4 ] && [ "$(jq -n "$2 $3 $4")" != true ]; then
    verdict=MISSED
    missed=1
  fi
  LC_ALL=C printf '  %-60s %8.3f  %s %s\n' "$1" "$2" "${*:3}" "$verdict"
}
