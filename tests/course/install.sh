# shellcheck shell=bash disable=SC2034,SC2154 # variables are shared with tests/helpers.sh
# The tarball, the installed grader and a clone all grade away from this checkout.

install_here() {
  "$root/tools/install" "$@" >report.txt 2>errors.txt || fail "it did not install"
  grader=$1/bin/forge-grade
}

# Grades week 1's solution, and expects the hidden tests to have run. Arguments go to the grader.
expect_full_marks() {
  mkdir -p work
  cp "$root"/reference/01-tensor/*.c work
  run grade work --report json=report.json "$@"
  expect_status 0
  expect '[.score, any(.tests[]; .hidden)]' '[100,true]'
}

as_someone_else() {
  [ "$(id -u)" = 0 ] || skip "only root can become another user"
  setpriv --reuid 65534 --regid "${group:-65534}" --clear-groups "$@"
}

test_an_installed_grader_finds_its_course_and_grades() {
  install_here "$PWD/staged"
  mv staged moved
  grader=$PWD/moved/bin/forge-grade
  expect_full_marks
  run kit --week all --out kit
  expect_status 0
  "$root/build/forge-grade" kit --course "$root" --week all --out expected
  diff -r expected kit
}

test_a_named_or_nearer_course_comes_before_the_installed_one() {
  install_here "$PWD/prefix"
  mkdir empty
  run check --course empty
  expect_refusal 2 'there is no course.ini in empty'
  own_course
  cd course/weeks || exit
  run kit --week 1 --out "$OLDPWD/kit"
  [ -d "$OLDPWD/kit/weeks/01-list" ] || fail "the installed course was used"
}

test_other_users_cannot_read_the_installed_secrets() {
  umask 000
  install_here "$PWD/prefix"
  # What others can reach, and of that what a kit would not hold.
  (cd prefix/share/forge && find . ! -perm /044 -prune -o -type f -print) | sort >readable.txt
  "$grader" kit --week all --out kit
  local file
  while read -r file; do
    cmp -s "prefix/share/forge/$file" "kit/${file#./starter/kit/}" || echo "$file"
  done <readable.txt >extra.txt
  [ "$(<extra.txt)" = ./.installed ] || fail "others can read: $(<extra.txt)"
  [ -z "$(find prefix -perm /022)" ] || fail "others can write"
  as_someone_else cat prefix/share/forge/course.ini >/dev/null
  ! as_someone_else cat prefix/share/forge/reference/01-tensor/view.c || fail "the solution is readable"
  ! as_someone_else "$grader" kit --week 1 --out other 2>errors.txt || fail "anyone can make a kit"
  expect_text "only the course's staff can read" errors.txt
}

test_a_staff_group_can_read_the_installed_secrets() {
  as_someone_else true
  install_here "$PWD/prefix" 4242
  group=4242 as_someone_else cat prefix/share/forge/{reference/01-tensor/view.c,tests/01-tensor/hidden/*} >/dev/null
  ! as_someone_else ls prefix/share/forge/tests/01-tensor/hidden || fail "others can read them too"
}

test_install_replaces_and_uninstall_removes_only_its_own() {
  local make=(env -u MAKEFLAGS make -s -C "$root" -o build/forge-grade "DESTDIR=$PWD/a b" PREFIX=/opt)
  "${make[@]}" install
  touch 'a b/opt/bin/other' 'a b/opt/share/forge/stale'
  "${make[@]}" install
  [ ! -e 'a b/opt/share/forge/stale' ] || fail "the old course was kept"
  "${make[@]}" uninstall
  [ "$(find 'a b' -type f)" = 'a b/opt/bin/other' ] || fail "left: $(find 'a b' -type f)"
  mkdir 'a b/opt/share/forge'
  ! "${make[@]}" install 2>errors.txt || fail "someone's folder was replaced"
  expect_text 'is not an installed course' errors.txt
}

test_the_manual_page_has_every_command_and_option() {
  local command word
  sed 's/\\-/-/g' "$root/docs/forge-grade.1" >page.txt
  "$grader" --help | awk '/^  [a-z]/ { print $1 }' >commands.txt
  grep -qx kit commands.txt
  while read -r command; do
    grep -qE "^\.B[IR]? \"?$command( |\$)" page.txt || fail "the page lacks $command"
    for word in $("$grader" "$command" --help | grep -oP '^ +\K--[a-z-]+'); do
      expect_text "$word" page.txt
    done
  done <commands.txt
}

unpack_tarball() {
  "$root/tools/dist" forge.tar.gz
  tar -xzf forge.tar.gz
}

test_the_tarball_is_private_and_packs_itself_again() {
  unpack_tarball
  [ "$(stat -c %a forge.tar.gz)" = 600 ] || fail "others can read the tarball"
  [[ ! -e forge/build && ! -e forge/.git ]] || fail "the tarball holds more than the project"
  touch forge/grades.csv
  forge/tools/dist again.tar.gz
  diff <(tar -tzf forge.tar.gz | sort) <(tar -tzf again.tar.gz | sort)
}

test_the_tarball_leaves_out_what_git_does_not_know_or_was_deleted() {
  mkdir -p project/tools
  cp "$root/tools/dist" project/tools
  touch project/deleted.c
  git -C project init -q
  git -C project add -A
  rm project/deleted.c
  touch project/grades.csv
  project/tools/dist forge.tar.gz
  [ "$(tar -tzf forge.tar.gz)" = forge/tools/dist ] || fail "it holds: $(tar -tzf forge.tar.gz)"
}

# Builds the project in a folder, and grades with it from outside.
build_and_grade() {
  env -u MAKEFLAGS make -s -C "$1" CFLAGS=-O0
  chmod o-rwx "$1"
  grader=$PWD/$1/build/forge-grade
  expect_full_marks --course "$1"
}

slow_the_tarball_builds_grades_and_installs() {
  unpack_tarball
  build_and_grade forge
  env -u MAKEFLAGS make -s -C forge install "PREFIX=$PWD/prefix"
  rm -r forge
  grader=$PWD/prefix/bin/forge-grade
  expect_full_marks
}

slow_a_clone_of_a_git_url_builds_and_grades() {
  unpack_tarball
  git -C forge init -q
  git -C forge add -A
  git -C forge -c user.name=staff -c user.email=staff@example.invalid commit -qm Forge
  git clone -q "file://$PWD/forge" clone
  rm -rf forge
  build_and_grade clone
}
