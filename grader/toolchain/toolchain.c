#include "toolchain/toolchain.h"

#include "base/embedded.h"
#include "base/files.h"
#include "base/strings.h"
#include "base/text.h"

#include <sys/stat.h>
#include <unistd.h>

static char *tool_version(const char *program, const char *question, GError **error) {
  g_autoptr(GPtrArray) words = strings_new();
  strings_add(words, program);
  strings_add_words(words, question);
  g_autofree char *output = process_output(words, NULL, error);
  if (output == NULL) {
    g_prefix_error(error, "%s does not run; tools/setup installs what Forge needs. ", program);
    return NULL;
  }
  return text_line(output, 1);
}

static void add_if_folder(GPtrArray *folders, char *path) {
  if (is_folder(path)) {
    strings_add(folders, path);
  }
  g_free(path);
}

static GPtrArray *secret_folders(const Course *course) {
  GPtrArray *folders = strings_new();
  if (!course->has_secrets) {
    return folders;
  }
  add_if_folder(folders, path_join(course->root, "reference"));
  FOR_EACH(const Week, week, course->weeks) {
    add_if_folder(folders, path_join(course->root, "tests", week->name, "hidden"));
  }
  return folders;
}

/* The cache holds the compiled reference, so only its owner may enter it. */
static bool is_usable_cache(const char *folder) {
  g_autofree char *parent = g_path_get_dirname(folder);
  return folder_make(parent, 0777, NULL) && folder_make(folder, 0700, NULL) &&
         access(folder, W_OK) == 0;
}

static char *choose_cache(const Toolchain *toolchain, bool use_cache) {
  g_autofree char *in_course = path_join(toolchain->course->root, "build", "cache");
  g_autofree char *in_home = path_join(g_get_user_cache_dir(), "forge-grade");
  if (use_cache && is_usable_cache(in_course)) {
    return g_steal_pointer(&in_course);
  }
  if (use_cache && is_usable_cache(in_home)) {
    return g_steal_pointer(&in_home);
  }
  return g_strdup(sandbox_scratch(toolchain->sandbox));
}

Toolchain *toolchain_open(const Course *course, SandboxKind sandbox, bool use_cache,
                          GError **error) {
  g_autoptr(Toolchain) toolchain = g_new0(Toolchain, 1);
  g_autoptr(GPtrArray) secrets = secret_folders(course);
  toolchain->course = course;
  toolchain->compiler_version = tool_version(course->compiler, "--version", error);
  if (toolchain->compiler_version == NULL) {
    return NULL;
  }
  toolchain->is_clang = strstr(toolchain->compiler_version, "clang") != NULL;
  toolchain->sandbox = sandbox_open(sandbox, secrets, error);
  if (toolchain->sandbox == NULL ||
      !embedded_unpack("harness/", sandbox_scratch(toolchain->sandbox), error)) {
    return NULL;
  }
  toolchain->cache = choose_cache(toolchain, use_cache);
  return g_steal_pointer(&toolchain);
}

void toolchain_free(Toolchain *toolchain) {
  g_clear_pointer(&toolchain->sandbox, sandbox_free);
  g_free(toolchain->cache);
  g_free(toolchain->compiler_version);
  g_free(toolchain->valgrind_version);
  g_free(toolchain->lcov_version);
  g_free(toolchain->criterion_version);
  g_free(toolchain->gcov);
  g_free(toolchain);
}

char *toolchain_cache_path(const Toolchain *toolchain, const char *key) {
  struct stat grader = {0};
  stat("/proc/self/exe", &grader);
  g_autofree char *all = g_strdup_printf("%ld %ld\n%s\n%s", (long)grader.st_size,
                                         (long)grader.st_mtime, toolchain->compiler_version, key);
  g_autofree char *hash = text_sha256(all);
  return path_join(toolchain->cache, hash);
}

GPtrArray *toolchain_compile_words(const Toolchain *toolchain) {
  GPtrArray *words = strings_new();
  strings_add(words, toolchain->course->compiler);
  /* Valgrind 3.19 cannot read clang's DWARF 5. Fortified calls and fused multiply-adds would make
   * verdicts differ between distributions and processors. */
  strings_add_words(words, "-O0 -gdwarf-4 -U_FORTIFY_SOURCE -ffp-contract=off -Istarter/include");
  strings_add_all(words, toolchain->course->flags);
  return words;
}

/* gcc-13 needs gcov-13, and clang knows where its own llvm-cov is. */
static char *find_gcov(const Toolchain *toolchain, GError **error) {
  const char *compiler = toolchain->course->compiler;
  if (toolchain->is_clang) {
    g_autofree char *path = tool_version(compiler, "-print-prog-name=llvm-cov", error);
    g_autofree char *quoted = path != NULL ? g_shell_quote(path) : NULL;
    return path != NULL ? g_strconcat(quoted, " gcov", NULL) : NULL;
  }
  g_autoptr(GString) name = g_string_new(compiler);
  return g_shell_quote(g_string_replace(name, "gcc", "gcov", 0) > 0 ? name->str : "gcov");
}

bool toolchain_find_analysers(Toolchain *toolchain, GError **error) {
  /* Only recorded, so it may stay unknown. */
  toolchain->criterion_version = tool_version("pkg-config", "--modversion criterion", NULL);
  toolchain->valgrind_version = tool_version("valgrind", "--version", error);
  if (toolchain->valgrind_version != NULL) {
    toolchain->lcov_version = tool_version("lcov", "--version", error);
  }
  if (toolchain->lcov_version != NULL) {
    toolchain->gcov = find_gcov(toolchain, error);
  }
  return toolchain->gcov != NULL;
}
