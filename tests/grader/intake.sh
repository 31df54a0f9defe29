# shellcheck shell=bash disable=SC2154 # tests/helpers.sh sets the variables
# Submissions as people really pack, name and save them, and those that must be refused.

# The same text was graded as in the clean submission, so the score is the same.
expect_clean() {
  check "$1" --filter text/copies
  expect_all_pass
  local name
  for name in text.c list.c test_list.c; do
    expect "file(\"$name\").sha256" "$(sha256sum <"$course/reference/01-list/$name" | cut -d' ' -f1)"
  done
}

test_a_zip_with_extra_folders_and_clutter() {
  solved
  mkdir -p 'Zoë Ünal/lab 1' __MACOSX
  mv work 'Zoë Ünal/lab 1'
  echo junk | tee __MACOSX/text.c __MACOSX/._text.c 'Zoë Ünal/._list.c' >.DS_Store
  zip -qr work.zip Zo* __MACOSX .DS_Store
  expect_clean work.zip
  expect_clean 'Zoë Ünal'
  grade work.zip
  expect .score 100
}

test_a_zip_in_a_zip_and_in_a_folder() {
  solved
  mkdir folder
  zip -qr folder/inner.zip work
  zip -qr outer.zip folder
  expect_clean outer.zip
  expect_clean folder
}

test_backslashes_in_a_zip() {
  solved
  for name in text.c list.c test_list.c; do cp work/$name "weeks\\01-list\\$name"; done
  zip -q work.zip weeks*
  expect_clean work.zip
}

test_tar_archives_whatever_they_are_called() {
  solved
  tar czf lab.tar-1.gz work
  tar cf upload work
  expect_clean lab.tar-1.gz
  expect_clean upload
}

test_renamed_files() {
  solved
  mv work/text.c work/Text.C
  mv work/list.c 'work/list (1).c'
  mv work/test_list.c work/test_list-1.c.txt
  expect_clean work
}

test_a_single_file() {
  solved
  check work/text.c
  expect '[.files[].status]' '["ok","missing","missing"]'
}

test_other_encodings_and_line_endings() {
  solved
  local from=$course/reference/01-list
  { printf '\xef\xbb\xbf'; sed 's/$/\r/' "$from/text.c"; } >work/text.c
  sed 's/$/\r/' "$from/list.c" | iconv -t UTF-16 >work/list.c
  tr '\n' '\r' <"$from/test_list.c" >work/test_list.c
  expect_clean work
}

test_a_latin_1_comment() {
  solved
  printf '/* caf\xe9 */\n' >>work/text.c
  check work --report html=report.html
  expect_all_pass
  expect_text 'café' report.html
}

test_a_whole_repository_with_edited_course_files() {
  run kit --course "$course" --week 1 --out work
  cp "$course"/reference/01-list/*.c work/weeks/01-list
  mkdir -p work/.git work/build work/backup/weeks/01-list
  echo junk | tee work/.git/text.c work/build/text.c work/backup/weeks/01-list/text.c \
    work/weeks/01-list/text.c~ work/weeks/01-list/.text.c.swp work/Makefile \
    work/starter/include/words.h >work/tests/01-list/public/text.c
  ln -s build/compile_commands.json work
  expect_clean work
  expect_text 'edited Makefile, starter/include/words.h, tests/01-list/public/text.c were ignored'
}

test_the_proper_path_wins_and_then_the_edited_copy() {
  solved
  cp -R "$course/weeks/01-list" work/stubs
  expect_clean work
  mkdir -p work/weeks
  mv work/stubs work/weeks/01-list
  check
  expect .score 0
  expect_text 'this untouched stub was graded, not text.c'
}

test_two_different_copies_are_ambiguous() {
  solved
  mkdir work/old
  cp work/*.c work/old
  expect_clean work
  echo '/* other */' >>work/old/list.c
  check
  expect '[.files[].status]' '["ok","ambiguous","ok"]'
  expect_text 'list.c and old/list.c differ'
}

test_an_empty_folder_scores_0() {
  mkdir work
  grade
  expect '[.score, ([.files[].status] | unique)]' '[0,["missing"]]'
}

test_the_wrong_week_is_pointed_out() {
  solved
  grade work --week 2
  expect .score 0
  expect_text 'holds files of week 1'
}

expect_unreadable() {
  run grade "$1" --course "$course"
  expect_refusal 2 "$2"
}

test_unreadable_uploads_are_refused_with_the_cause() {
  solved
  : >empty.zip
  expect_unreadable empty.zip 'it is empty'
  expect_unreadable absent.zip 'no such file'
  printf '%%PDF-1.7\n%2000s' '' >essay.pdf
  expect_unreadable essay.pdf 'not a whole zip or tar archive'
  zip -qr -P secret locked.zip work
  expect_unreadable locked.zip 'encrypted'
  zip -qr whole.zip work
  head -c -40 whole.zip >cut.zip
  expect_unreadable cut.zip 'not a whole zip or tar archive'
  tar cz work >whole.tgz
  head -c 300 whole.tgz >cut.tgz
  expect_unreadable cut.tgz 'not a whole zip or tar archive'
}

test_paths_that_leave_the_archive_are_refused() {
  solved
  tar cPf work.tar -C work --transform "s|^text|../text|;s|^list|$PWD/list|" text.c list.c
  check work.tar
  expect '[.files[].status]' '["rejected","rejected","missing"]'
  expect_text 'leads out of the archive'
  [ ! -e list.c ] || fail "something was unpacked"
}

test_links_are_never_followed() {
  mkdir work
  ln -s "$course/reference/01-list/text.c" work
  ln -s "$course/reference/01-list" work/folder
  mkfifo work/list.c
  tar cf work.tar work
  for submission in work work.tar; do
    check $submission
    expect '[.score, .files[].status]' '[0,"rejected","rejected","missing"]'
  done
}

test_archives_past_a_limit_are_refused() {
  solved
  truncate -s 300M work/zeros
  tar c work | gzip -1 >big.tgz
  expect_unreadable big.tgz 'limit of 256 MB'
  rm work/zeros
  zip -qr 1.zip work
  for i in 1 2 3; do zip -q $((i + 1)).zip $i.zip; done
  expect_clean 3.zip
  expect_unreadable 4.zip 'deeper than the limit of 3'
  (cd work && seq 20001 | xargs touch)
  expect_unreadable work 'limit of 20000 files'
}

test_a_huge_or_binary_source_is_rejected() {
  solved
  head -c 1100000 /dev/zero | tr '\0' ' ' >>work/text.c
  printf 'a\0b' >work/list.c
  check
  expect_text 'larger than the limit of 1 MB'
  expect_text 'is not a text file'
}
