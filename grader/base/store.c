#include "base/store.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static bool write_all(int descriptor, const char *data, size_t size) {
  for (size_t left = size; left > 0;) {
    ssize_t written = write(descriptor, data, left);
    if (written < 0) {
      return false;
    }
    data += written;
    left -= (size_t)written;
  }
  return true;
}

/* A link cannot replace a file, so a replacement briefly has a name of its own. */
static bool give_name(int descriptor, const char *path) {
  g_autofree char *unnamed = g_strdup_printf("/proc/self/fd/%d", descriptor);
  if (linkat(AT_FDCWD, unnamed, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0) {
    return true;
  }
  g_autofree char *beside = g_strdup_printf("%s.%08x", path, g_random_int());
  bool done = fsync(descriptor) == 0 &&
              linkat(AT_FDCWD, unnamed, AT_FDCWD, beside, AT_SYMLINK_FOLLOW) == 0 &&
              rename(beside, path) == 0;
  unlink(beside);
  return done;
}

bool store_bytes(const char *path, GBytes *bytes, GError **error) {
  size_t size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  g_autoptr(GBytes) old = file_read_bytes(path, NULL);
  if (old != NULL && g_bytes_equal(old, bytes)) {
    return true;
  }
  g_autofree char *folder = g_path_get_dirname(path);
  if (!folder_make(folder, 0777, error)) {
    return false;
  }
  int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  bool written = descriptor < 0 || write_all(descriptor, data, size) ||
                 fail_fault(error, "cannot write %s: %s", path, g_strerror(errno));
  bool named = written && descriptor >= 0 && give_name(descriptor, path);
  if (descriptor >= 0) {
    close(descriptor);
  }
  /* Network file systems have no unnamed files. */
  return written && (named || file_write(path, data, (gssize)size, error));
}

bool store_text(const char *path, const char *text, GError **error) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  return store_bytes(path, bytes, error);
}
