#include "sandbox/strays.h"

#include "base/files.h"
#include "base/strings.h"

#include <sys/stat.h>

static void remove_below(const char *folder, uid_t user, time_t since) {
  g_autoptr(GPtrArray) names = folder_list(folder);
  FOR_EACH(const char, name, names) {
    g_autofree char *path = path_join(folder, name);
    struct stat status;
    if (lstat(path, &status) != 0) {
      continue;
    }
    if (status.st_uid == user && status.st_ctime >= since) {
      folder_remove(path);
    } else if (S_ISDIR(status.st_mode) && (status.st_mode & S_IWOTH) != 0) {
      remove_below(path, user, since);
    }
  }
}

void strays_remove(uid_t user, time_t since) {
  const char *const open_to_all[] = {"/tmp", "/var/tmp", "/dev/shm", "/run/lock", g_get_tmp_dir()};
  for (size_t i = 0; i < G_N_ELEMENTS(open_to_all); i++) {
    remove_below(open_to_all[i], user, since);
  }
}
