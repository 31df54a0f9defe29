# shellcheck shell=bash disable=SC2154 # variables are shared with tools/bench
# How long one student waits.

verdicts() {
  jq -c '.weeks[0] | [.score, .tests[] | .status?, .memory?]' "$work/output"
}

# Sets $ratio. The first run compiles the course.
compare_modes() {
  local times=() fast fast_verdicts
  for _ in 0 1 2 3; do
    measure grade reference --week "$1" --report json
    times+=("$seconds")
  done
  fast=$(median "${times[@]:1}")
  fast_verdicts=$(verdicts)
  most_megabytes=$((megabytes > most_megabytes ? megabytes : most_megabytes))
  measure grade reference --week "$1" --report json --memcheck plain
  [ "$(verdicts)" = "$fast_verdicts" ] || broken "the two modes disagree on week $1"
  ratio=$(jq -n "$fast / $seconds")
  row "$(LC_ALL=C printf 'week %2d: fast %.2f s / plain %.1f s' "$1" "$fast" "$seconds")" "$ratio" '<=' 0.125
}

loop_for_ever() {
  $grader kit --week "$1" --out "$work/kit" >/dev/null || broken "no kit"
  sed -i 's/TODO();/for (;;) {}/' "$work"/kit/weeks/*/*.c
  measure grade "$work/kit/weeks" --week "$1" --report json
  [ "$(jq -c '[.weeks[0].tests[].status] | unique' "$work/output")" = '["timeout"]' ] ||
    broken "an endless loop did not time out"
  row "every test of week $1 loops for ever, seconds" "$seconds" '<=' 60
}

# The last week has the most to link, and its earlier weeks are the student's own.
check_after_an_edit() {
  local kit=$work/solved folder times=()
  $grader kit --week all --out "$kit" >/dev/null || broken "no kit"
  for folder in "$kit"/weeks/*; do cp "reference/${folder##*/}"/*.c "$folder"; done
  make -s -C "$kit" check >/dev/null || broken "make check fails on the solution"
  local files=("$folder"/*.c) start
  for _ in 1 2 3; do
    echo '/* edited */' >>"${files[0]}"
    start=$EPOCHREALTIME
    make -s -C "$kit" check >/dev/null || broken "make check fails on the solution"
    times+=("$(seconds_since "$start")")
  done
  row "make check after an edit to ${folder##*/}, seconds" "$(median "${times[@]}")" '<=' 2
}

bench_grading() {
  local week ratio ratios=() most_megabytes=0
  echo "Grading the reference with the course compiled, on $(nproc) processors"
  for week in ${WEEK:-$(printf '%s\n' weeks/*/ | sed -E 's|^weeks/0?([0-9]+).*|\1|')}; do
    compare_modes "$week"
    ratios+=("$ratio")
  done
  [ -n "${WEEK:-}" ] || row "fast / plain, the median" "$(median "${ratios[@]}")" '<=' 1/12
  row "the grader's own memory, MB" "$most_megabytes" '<=' 100
  loop_for_ever "${WEEK:-1}"
  check_after_an_edit
}
