#include "base/embedded.h"

#include "base/files.h"

const char *embedded_text(const char *path) {
  const EmbeddedFile *file = embedded_files;
  while (file->path != NULL && !g_str_equal(file->path, path)) {
    file++;
  }
  return file->text;
}

bool embedded_unpack(const char *prefix, const char *folder, GError **error) {
  for (const EmbeddedFile *file = embedded_files; file->path != NULL; file++) {
    g_autofree char *path = path_join(folder, file->path);
    if (g_str_has_prefix(file->path, prefix) && !file_write(path, file->text, -1, error)) {
      return false;
    }
  }
  return true;
}
