#include "sandbox/confine.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CANNOT_CONFINE = 126 };

const char *const system_folders[] = {
    "/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", NULL};

static bool add_rules(scmp_filter_ctx rules) {
  struct scmp_arg_cmp other_family = SCMP_A0(SCMP_CMP_NE, AF_UNIX);
  /* Pretending that setsid and setpgid worked keeps every descendant in the one process group that
   * is killed at the end. */
  return seccomp_rule_add(rules, SCMP_ACT_ERRNO(EACCES), SCMP_SYS(socket), 1, other_family) == 0 &&
         seccomp_rule_add(rules, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(io_uring_setup), 0) == 0 &&
         seccomp_rule_add(rules, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(ptrace), 0) == 0 &&
         seccomp_rule_add(rules, SCMP_ACT_ERRNO(0), SCMP_SYS(setsid), 0) == 0 &&
         seccomp_rule_add(rules, SCMP_ACT_ERRNO(0), SCMP_SYS(setpgid), 0) == 0;
}

GBytes *confine_filter_new(void) {
  scmp_filter_ctx rules = seccomp_init(SCMP_ACT_ALLOW);
  int scratch = memfd_create("filter", MFD_CLOEXEC);
  bool exported = rules != NULL && add_rules(rules) && seccomp_export_bpf(rules, scratch) == 0;
  g_autoptr(GMappedFile) file = exported ? g_mapped_file_new_from_fd(scratch, FALSE, NULL) : NULL;
  close(scratch);
  seccomp_release(rules);
  return file != NULL ? g_mapped_file_get_bytes(file) : NULL;
}

static void require(bool done) {
  if (!done) {
    _exit(CANNOT_CONFINE);
  }
}

/* The raw calls act on this thread alone, which after a fork is the only one. */
void confine_to_user(uid_t user) {
  require(syscall(SYS_setgroups, 0, NULL) == 0 && syscall(SYS_setresgid, user, user, user) == 0 &&
          syscall(SYS_setresuid, user, user, user) == 0);
}

void confine_system_calls(GBytes *filter) {
  size_t size = 0;
  struct sock_fprog program = {.filter = (void *)g_bytes_get_data(filter, &size)};
  program.len = (unsigned short)(size / sizeof(struct sock_filter));
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
          prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0);
}

static void allow(int ruleset, const char *path, __u64 access) {
  int folder = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
  struct landlock_path_beneath_attr rule = {.allowed_access = access, .parent_fd = folder};
  if (folder >= 0) {
    require(syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0);
    close(folder);
  }
}

void confine_files(void) {
  const __u64 everything = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
  const __u64 reading =
      LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
  struct landlock_ruleset_attr handled = {.handled_access_fs = everything};
  int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
  if (ruleset < 0) {
    return;
  }
  for (const char *const *folder = system_folders; *folder != NULL; folder++) {
    allow(ruleset, *folder, reading);
  }
  allow(ruleset, "/etc", reading);
  allow(ruleset, "/proc", reading);
  allow(ruleset, ".", everything);
  /* Criterion keeps shared memory in /dev/shm and a socket in /tmp. */
  allow(ruleset, "/dev", everything);
  allow(ruleset, "/tmp", LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_REMOVE_FILE);
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
          syscall(SYS_landlock_restrict_self, ruleset, 0) == 0);
}
