#include "gradebook/out_folder.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/store.h"
#include "base/strings.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

static const char marker[] = ".weeks";

static bool lies_within(const char *inner, const char *outer) {
  g_autofree char *whole_inner = g_canonicalize_filename(inner, NULL);
  g_autofree char *whole_outer = g_canonicalize_filename(outer, NULL);
  text_set(&whole_inner, "%s/", whole_inner);
  text_set(&whole_outer, "%s/", whole_outer);
  return g_str_has_prefix(whole_inner, whole_outer);
}

static bool holds_only_hidden_files(const char *folder) {
  g_autoptr(GPtrArray) names = folder_list(folder);
  FOR_EACH(const char, name, names) {
    if (name[0] != '.') {
      return false;
    }
  }
  return !is_file(folder);
}

bool out_folder_prepare(const char *out, const char *week_numbers, const char *download,
                        GError **error) {
  if (lies_within(out, download)) {
    return fail_input(error, "%s would be taken for a submission; choose an --out outside %s", out,
                      download);
  }
  /* In this order, a run that starts at the same moment is never mistaken for a stranger. */
  bool is_fresh = holds_only_hidden_files(out);
  g_autofree char *path = path_join(out, marker);
  g_autofree char *earlier = file_read_text(path, NULL);
  if (earlier == NULL && !is_fresh) {
    return fail_input(error, "%s is neither an empty folder nor an earlier --out", out);
  }
  if (earlier != NULL && !g_str_equal(earlier, week_numbers)) {
    return fail_input(error, "%s holds the grades of week %s; choose another --out", out, earlier);
  }
  /* Grades are private, and the cache shows hidden tests in full. */
  g_autofree char *cache = path_join(out, "cache");
  return folder_make(out, 0700, error) && store_text(path, week_numbers, error) &&
         folder_make(cache, 0700, error);
}

int out_folder_lock(const char *out, GError **error) {
  g_autofree char *path = path_join(out, "cache", "lock");
  int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (lock < 0) {
    fail_fault(error, "cannot open %s: %s", path, g_strerror(errno));
    return -1;
  }
  /* Some file systems have no locks. Each file is still replaced whole there. */
  for (int tries = 0;
       flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK && !interrupt_pending();
       tries++) {
    if (tries == 0) {
      g_printerr("Waiting for another run in %s to finish.\n", out);
    }
    g_usleep(G_USEC_PER_SEC / 10);
  }
  return lock;
}
