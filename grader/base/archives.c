#include "base/archives.h"

#include <archive_entry.h>
#include <time.h>

const char link_refusal[] = "is a link or a special file, and those are never followed";

Archive *archive_reader_new(void) {
  Archive *archive = archive_read_new();
  archive_read_support_filter_gzip(archive);
  archive_read_support_filter_bzip2(archive);
  archive_read_support_filter_xz(archive);
  archive_read_support_format_tar(archive);
  /* The seeking reader needs the directory at a zip's end, and so notices a cut-off upload. */
  archive_read_support_format_zip_seekable(archive);
  return archive;
}

bool archive_fail(Archive *archive, GError **error) {
  const char *reason = archive_error_string(archive);
  return fail_input(error, "it is not a whole zip or tar archive (%s)",
                    reason != NULL ? reason : "damaged");
}

char *archive_stem(const char *name) {
  g_autoptr(GRegex) ending = g_regex_new("\\.(zip|tgz|tar|tar[^/.]*\\.(gz|bz2|xz))$",
                                         G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  return g_regex_match(ending, name, 0, NULL)
             ? g_regex_replace_literal(ending, name, -1, 0, "", 0, NULL)
             : NULL;
}

char *archive_member_name(struct archive_entry *header) {
  const char *name = archive_entry_pathname(header);
  return g_strdelimit(g_strdup(name != NULL ? name : "?"), "\\", '/');
}

bool archive_path_escapes(const char *name) {
  return g_regex_match_simple("^/|(^|/)\\.\\.(/|$)", name, G_REGEX_RAW, 0);
}

const char *archive_member_refusal(struct archive_entry *header, const char *name) {
  if (archive_path_escapes(name)) {
    return "has a path that leads out of the archive";
  }
  bool is_regular =
      archive_entry_filetype(header) == AE_IFREG && archive_entry_hardlink(header) == NULL;
  return is_regular ? NULL : link_refusal;
}

bool archive_add_file(Archive *archive, const char *name, int mode, const void *data, size_t size) {
  struct archive_entry *entry = archive_entry_new();
  archive_entry_set_pathname(entry, name);
  archive_entry_set_mode(entry, AE_IFREG | (mode_t)mode);
  archive_entry_set_mtime(entry, time(NULL), 0);
  archive_entry_set_size(entry, (la_int64_t)size);
  bool done = archive_write_header(archive, entry) == ARCHIVE_OK &&
              archive_write_data(archive, data, size) == (la_ssize_t)size;
  archive_entry_free(entry);
  return done;
}
