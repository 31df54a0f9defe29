/* Fills a box, runs a program in it and reads back what it made. */
#include "sandbox/internal.h"

#include "base/files.h"
#include "base/strings.h"
#include "sandbox/confine.h"

#include <errno.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { LARGEST_FILE = 16 * 1024 * 1024, LEAST_FREE_BYTES = 1024 * 1024, MOST_PROCESSES = 512 };

static bool hand_over(const Box *box, const char *path, GError **error) {
  uid_t user = box->sandbox->user;
  return user == 0 || lchown(path, user, user) == 0 ||
         fail_fault(error, "cannot give %s to user %u: %s", path, user, g_strerror(errno));
}

Box *box_new(const Sandbox *sandbox, GError **error) {
  g_autoptr(Box) box = g_new0(Box, 1);
  box->sandbox = sandbox;
  box->path = path_join(sandbox->workspace, "box-XXXXXX");
  if (g_mkdtemp(box->path) == NULL) {
    fail_fault(error, "cannot make a folder in %s: %s", sandbox->workspace, g_strerror(errno));
    return NULL;
  }
  return hand_over(box, box->path, error) ? g_steal_pointer(&box) : NULL;
}

void box_free(Box *box) {
  folder_remove(box->path);
  g_free(box->path);
  g_free(box);
}

bool box_write(const Box *box, const char *name, const void *data, gssize size, GError **error) {
  g_autofree char *path = path_join(box->path, name);
  bool done = file_write(path, data, size, error);
  while (done && strlen(path) > strlen(box->path)) {
    done = hand_over(box, path, error);
    *strrchr(path, '/') = '\0';
  }
  return done;
}

bool box_copy_in(const Box *box, const char *name, const char *trusted_path, GError **error) {
  g_autofree char *data = NULL;
  gsize size = 0;
  return g_file_get_contents(trusted_path, &data, &size, error) &&
         box_write(box, name, data, (gssize)size, error);
}

/* A link, not a copy: a program cannot start while any thread's child holds it open for writing. */
bool box_share(const Box *box, const Box *from, const char *name, GError **error) {
  g_autofree char *source = path_join(from->path, name);
  g_autofree char *target = path_join(box->path, name);
  return link(source, target) == 0 ||
         fail_fault(error, "cannot link %s: %s", source, g_strerror(errno));
}

GBytes *box_read(const Box *box, const char *name) {
  g_autofree char *path = path_join(box->path, name);
  return file_read_untrusted(path, LARGEST_FILE, NULL);
}

char *box_read_text(const Box *box, const char *name) {
  g_autoptr(GBytes) bytes = box_read(box, name);
  if (bytes == NULL) {
    return NULL;
  }
  size_t size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  return g_strndup(size > 0 ? data : "", size);
}

static void add_mount(GPtrArray *words, const char *option, const char *path) {
  strings_add(words, option);
  strings_add(words, path);
  strings_add(words, path);
}

static void add_bwrap(const Box *box, GPtrArray *words) {
  strings_add_words(words, "bwrap --unshare-all --die-with-parent --cap-drop ALL"
                           " --proc /proc --dev /dev --tmpfs /tmp");
  for (const char *const *folder = system_folders; *folder != NULL; folder++) {
    add_mount(words, "--ro-bind-try", *folder);
  }
  FOR_EACH(const char, secret, box->sandbox->secrets) {
    if (g_str_has_prefix(secret, "/usr/")) {
      strings_add_words(words, "--perms 0000 --tmpfs");
      strings_add(words, secret);
    }
  }
  add_mount(words, "--bind", box->path);
  strings_add(words, "--chdir");
  strings_add(words, box->path);
}

static void confine(const void *data) {
  const Sandbox *sandbox = data;
  if (sandbox->user != 0) {
    confine_to_user(sandbox->user);
  }
  if (sandbox->kind == SANDBOX_USER) {
    confine_files();
    confine_system_calls(sandbox->filter);
  }
}

static bool check_disk(const Box *box, GError **error) {
  struct statvfs disk;
  return statvfs(box->path, &disk) != 0 || disk.f_blocks == 0 ||
         disk.f_bavail * disk.f_frsize >= LEAST_FREE_BYTES ||
         fail_fault(error, "the disk that holds %s is full", box->sandbox->workspace);
}

Outcome *box_run(const Box *box, Command command, GError **error) {
  g_autoptr(GPtrArray) words = strings_new();
  if (box->sandbox->kind == SANDBOX_BWRAP) {
    add_bwrap(box, words);
  }
  if (box->sandbox->kind != SANDBOX_NONE) {
    /* Set inside, where it counts only the sandbox's own processes. */
    strings_add(words, "prlimit");
    strings_add_format(words, "--nproc=%d", MOST_PROCESSES);
  }
  strings_add_all(words, command.words);
  g_autoptr(GPtrArray) variables = strings_new();
  strings_add_format(variables, "TMPDIR=%s", box->path);
  strings_add_format(variables, "HOME=%s", box->path);
  if (command.variables != NULL) {
    strings_add_all(variables, command.variables);
  }
  command.words = words;
  command.variables = variables;
  command.folder = box->path;
  command.before_exec = confine;
  command.data = box->sandbox;
  g_autoptr(Outcome) outcome = process_run(&command, error);
  return outcome != NULL && check_disk(box, error) ? g_steal_pointer(&outcome) : NULL;
}

char *box_output(const Box *box, const GPtrArray *words, GError **error) {
  Command command = {.words = words};
  return outcome_take_output(box_run(box, command, error), &command, error);
}
