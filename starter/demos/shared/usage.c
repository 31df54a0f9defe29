/* Reading /proc/self. */
#include "usage.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double status_mib(const char *field) {
  FILE *status = fopen("/proc/self/status", "r");
  if (status == NULL) {
    return -1;
  }
  double mib = -1;
  char line[256];
  while (fgets(line, sizeof line, status) != NULL) {
    if (strncmp(line, field, strlen(field)) == 0) {
      mib = strtod(line + strlen(field), NULL) / 1024;
    }
  }
  fclose(status);
  return mib;
}

double resident_mib(void) {
  return status_mib("VmRSS:");
}

double peak_resident_mib(void) {
  return status_mib("VmHWM:");
}

int count_open_files(void) {
  DIR *folder = opendir("/proc/self/fd");
  if (folder == NULL) {
    return -1;
  }
  int count = 0;
  for (const struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
    count += entry->d_name[0] != '.';
  }
  closedir(folder);
  return count - 1; /* one was the folder itself */
}

int count_mappings(const char *part) {
  FILE *maps = fopen("/proc/self/maps", "r");
  if (maps == NULL) {
    return -1;
  }
  int count = 0;
  char line[2 * PATH_MAX];
  while (fgets(line, sizeof line, maps) != NULL) {
    count += strstr(line, part) != NULL;
  }
  fclose(maps);
  return count;
}
