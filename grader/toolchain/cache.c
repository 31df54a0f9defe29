#include "toolchain/cache.h"

#include "base/files.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "base/text.h"
#include "toolchain/symbols.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

typedef struct {
  const Toolchain *toolchain;
  GMutex lock;
  GHashTable *hashes; /* path to hash; most headers are included by every file */
} Cache;

void unit_free(Unit *unit) {
  g_free(unit->source);
  g_free(unit->object);
  g_free(unit->listing);
  g_free(unit);
}

static const char *hash_of(Cache *cache, const char *folder, const char *file) {
  g_autofree char *path = g_canonicalize_filename(file, folder);
  g_mutex_lock(&cache->lock);
  char *hash = g_hash_table_lookup(cache->hashes, path);
  if (hash == NULL) {
    g_autofree char *text = file_read_text(path, NULL);
    hash = text != NULL ? text_sha256(text) : g_strdup("missing");
    g_hash_table_insert(cache->hashes, g_steal_pointer(&path), hash);
  }
  g_mutex_unlock(&cache->lock);
  return hash;
}

static const char *folder_of(const Toolchain *toolchain, const Unit *unit) {
  return unit->generated ? sandbox_scratch(toolchain->sandbox) : toolchain->course->root;
}

/* The path, less its ending, of the object that belongs to the files' present contents. */
static char *stem_for(Cache *cache, const Unit *unit, const char *recipe, const char *depfile) {
  g_autoptr(GString) key = g_string_new(recipe);
  g_autoptr(GPtrArray) words = strings_new();
  strings_add_words(words, depfile);
  FOR_EACH(const char, word, words) {
    g_string_append(key, hash_of(cache, folder_of(cache->toolchain, unit), word));
  }
  g_autofree char *hash = text_sha256(key->str);
  return path_join(cache->toolchain->cache, hash);
}

static char *read_entry(const char *stem, const char *ending) {
  g_autofree char *path = g_strconcat(stem, ending, NULL);
  return file_read_text(path, NULL);
}

static bool write_entry(const char *stem, const char *ending, const char *text, GError **error) {
  g_autofree char *path = g_strconcat(stem, ending, NULL);
  return file_write(path, text, -1, error);
}

/* The listing is stored last, so it vouches for the object. */
static bool look_up(Unit *unit, const char *stem) {
  text_set(&unit->object, "%s.o", stem);
  unit->listing = is_file(unit->object) ? read_entry(stem, ".symbols") : NULL;
  return unit->listing != NULL;
}

static bool store(Unit *unit, const char *made, const char *stem, GError **error) {
  g_autoptr(GPtrArray) words = strings_new();
  strings_add_words(words, LIST_SYMBOLS);
  strings_add(words, made);
  text_set(&unit->object, "%s.o", stem);
  unit->listing = process_output(words, NULL, error);
  return unit->listing != NULL && file_copy(made, unit->object, error) &&
         write_entry(stem, ".symbols", unit->listing, error);
}

static GPtrArray *compile_words(const Toolchain *toolchain, const Unit *unit) {
  GPtrArray *words = toolchain_compile_words(toolchain);
  if (unit->given) {
    strings_add_all(words, toolchain->course->given_flags);
  }
  strings_add_words(words, "-Itests/support -MD -MT unit -c");
  strings_add(words, unit->source);
  return words;
}

static bool compile_unit(void *item, void *context, GError **error) {
  Unit *unit = item;
  Cache *cache = context;
  const Toolchain *toolchain = cache->toolchain;
  const char *folder = folder_of(toolchain, unit);
  g_autoptr(GPtrArray) words = compile_words(toolchain, unit);
  g_autofree char *recipe = strings_join(words, "\n");
  text_set(&recipe, "%s\n%s\n%s", recipe, toolchain->compiler_version,
           hash_of(cache, folder, unit->source));
  g_autofree char *recipe_stem = stem_for(cache, unit, recipe, "");
  g_autofree char *known = read_entry(recipe_stem, ".d");
  g_autofree char *known_stem = known != NULL ? stem_for(cache, unit, recipe, known) : NULL;
  if (known != NULL && look_up(unit, known_stem)) {
    return true;
  }

  g_autofree char *made = path_join(sandbox_scratch(toolchain->sandbox), path_name(recipe_stem));
  strings_add_format(words, "-fdebug-prefix-map=%s=" DEBUG_ROOT, folder);
  strings_add_format(words, "-o%s.new.o", made);
  g_autofree char *output = process_output(words, folder, error);
  g_autofree char *depfile = output != NULL ? read_entry(made, ".new.d") : NULL;
  if (depfile == NULL) {
    g_prefix_error(error, "the course's own %s does not compile: ", unit->source);
    return output != NULL &&
           fail_fault(error, "the compiler listed no headers for %s", unit->source);
  }
  g_autofree char *stem = stem_for(cache, unit, recipe, depfile);
  text_set(&made, "%s.new.o", made);
  return store(unit, made, stem, error) && write_entry(recipe_stem, ".d", depfile, error);
}

/* Generated files are compiled in the scratch folder, and include the course's headers. */
static bool link_headers(const Toolchain *toolchain, GError **error) {
  g_autofree char *target = path_join(toolchain->course->root, "starter");
  g_autofree char *link = path_join(sandbox_scratch(toolchain->sandbox), "starter");
  return symlink(target, link) == 0 || errno == EEXIST ||
         fail_fault(error, "cannot make %s: %s", link, g_strerror(errno));
}

bool cache_compile(const Toolchain *toolchain, const GPtrArray *units, GError **error) {
  g_autoptr(GHashTable) hashes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  Cache cache = {.toolchain = toolchain, .hashes = hashes};
  g_mutex_init(&cache.lock);
  bool done = link_headers(toolchain, error) && parallel_each(units, compile_unit, &cache, error);
  g_mutex_clear(&cache.lock);
  return done;
}
