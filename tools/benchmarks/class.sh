# shellcheck shell=bash disable=SC2154 # variables are shared with tools/bench
# How long an instructor waits for week 5.

# time_class CLASS OUT [OPTION...]
time_class() {
  measure class "$work/$1/submissions" --week 5 --out "$work/$2" "${@:3}"
}

expect_run() {
  grep -q "Submissions run: $1;" "$work/output" || broken "expected $1 to run: $(<"$work/output")"
}

compare_jobs() {
  local one_job
  tools/sample-class 5 24 "$work/few" || broken "no class"
  measure grade reference --week 5
  time_class few one-job --jobs 1
  one_job=$seconds
  time_class few two-jobs --jobs 2
  cmp -s "$work"/{one-job,two-jobs}/grades.csv || broken "the number of jobs changed a grade"
  row "24 submissions: one job's time / two jobs'" "$(jq -n "$one_job / $seconds")" '>=' 1.7
}

# Each of the class's submissions is handed in under ten names.
recall_ten_times_as_many() {
  local copy folder
  mkdir -p "$work/many/submissions"
  for folder in "$work"/class/submissions/*; do
    for copy in {0..9}; do cp -al "$folder" "$work/many/submissions/$copy${folder##*/}"; done
  done
  time_class many grades
  expect_run 0
  row "$(LC_ALL=C printf '%d cached results in %.1f s: own memory, MB' $(($1 * 10)) "$seconds")" "$megabytes" '<=' 200
}

bench_class() {
  local count=${STUDENTS:-300}
  echo "A class in week 5, on $(nproc) processors"
  compare_jobs
  tools/sample-class 5 "$count" "$work/class" || broken "no class"
  time_class class grades
  expect_run "$count"
  row "$count different submissions, seconds" "$seconds" '<=' $((count * 6))
  row "the grader's own memory, MB" "$megabytes" '<=' 200
  cp "$work/grades/grades.csv" "$work/first.csv"
  time_class class grades
  expect_run 0
  cmp -s "$work/first.csv" "$work/grades/grades.csv" || broken "a rerun changed a grade"
  row "an unchanged rerun, seconds" "$seconds" '<=' 5
  recall_ten_times_as_many "$count"
}
