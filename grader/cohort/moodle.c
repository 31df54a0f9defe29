/* Moodle: folders, or prefixes of flat files, called <name>_<participant
 * id>_assignsubmission_<kind>. */
#include "cohort/shapes.h"

#include "base/strings.h"

static GRegex *pattern_new(void) {
  return g_regex_new("^(.*?)_([0-9]+)_assignsubmission_[a-z]+_?(.*)$", G_REGEX_RAW | G_REGEX_DOTALL,
                     0, NULL);
}

bool moodle_recognises(const GPtrArray *entries) {
  g_autoptr(GRegex) pattern = pattern_new();
  FOR_EACH(const char, entry, entries) {
    if (g_regex_match(pattern, entry, 0, NULL)) {
      return true;
    }
  }
  return false;
}

static Handin *handin_for(Cohort *cohort, GHashTable *handins, const GMatchInfo *match) {
  g_autofree char *name = g_match_info_fetch(match, 1);
  g_autofree char *id = g_match_info_fetch(match, 2);
  Handin *handin = g_hash_table_lookup(handins, id);
  if (handin == NULL) {
    g_autofree char *label = g_strjoin("_", name, id, NULL);
    Person *author = cohort_add_person(cohort);
    author->name = cohort_text(cohort, name);
    author->moodle_id = cohort_text(cohort, id);
    handin = cohort_add_handin(cohort, label);
    g_ptr_array_add(handin->authors, author);
    g_hash_table_insert(handins, (char *)author->moodle_id, handin);
  }
  return handin;
}

void moodle_read(Cohort *cohort, const char *folder, GPtrArray *entries) {
  g_autoptr(GRegex) pattern = pattern_new();
  g_autoptr(GHashTable) handins = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  FOR_EACH(const char, entry, entries) {
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(pattern, entry, 0, &match)) {
      g_autofree char *file = g_match_info_fetch(match, 3);
      handin_add_piece(handin_for(cohort, handins, match), folder, entry, file);
      g_hash_table_add(taken, g_strdup(entry));
    }
  }
  strings_remove_all(entries, taken);
}
