/* What this process is using, as Linux reports it. Each is -1 if /proc cannot be read. */
#pragma once

/* Resident memory in MiB, mapped files included: now, and at its highest so far. */
double resident_mib(void);
double peak_resident_mib(void);

int count_open_files(void);

/* Memory mappings of files whose path contains `part`. */
int count_mappings(const char *part);
