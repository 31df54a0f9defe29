/* forge-grade class DOWNLOAD --week W */
#include "commands/commands.h"

#include "base/files.h"
#include "base/strings.h"
#include "base/text.h"
#include "cohort/adjustments.h"
#include "cohort/download.h"
#include "cohort/match.h"
#include "cohort/roster.h"
#include "commands/options.h"
#include "course/selection.h"
#include "gradebook/digest.h"
#include "gradebook/out_folder.h"
#include "pipeline/round.h"
#include "pipeline/slurm.h"

#include <stdio.h>
#include <unistd.h>

enum { MOST_SHARDS = 1000, HANDINS_PER_SHARD = 20 };

typedef struct {
  Options options;
  char *out, *roster, *adjustments, *worksheet_path, *worksheet_columns, *assignment;
  int shard, shards;
  gboolean merge, slurm;

  Course *course;
  GPtrArray *weeks;
  Cohort *cohort;
  Worksheet *worksheet;
  Batch *batch;
} Grading;

static void grading_clear(Grading *grading) {
  g_clear_pointer(&grading->batch, batch_free);
  g_clear_pointer(&grading->worksheet, worksheet_free);
  g_clear_pointer(&grading->cohort, cohort_free);
  g_clear_pointer(&grading->weeks, g_ptr_array_unref);
  g_clear_pointer(&grading->course, course_free);
  g_free(grading->out);
  g_free(grading->roster);
  g_free(grading->adjustments);
  g_free(grading->worksheet_path);
  g_free(grading->worksheet_columns);
  g_free(grading->assignment);
  options_clear(&grading->options);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grading, grading_clear)

static bool read_shard(Grading *grading, const char *text, GError **error) {
  g_auto(GStrv) numbers = g_strsplit(text, "/", 3);
  gint64 shard = 0;
  gint64 shards = 0;
  if (g_strv_length(numbers) != 2 ||
      !g_ascii_string_to_signed(numbers[1], 10, 1, MOST_SHARDS, &shards, NULL) ||
      !g_ascii_string_to_signed(numbers[0], 10, 1, shards, &shard, NULL)) {
    return fail_input(error, "--shard takes I/N, with I from 1 to N and N up to %d, not '%s'",
                      MOST_SHARDS, text);
  }
  grading->shard = (int)shard;
  grading->shards = (int)shards;
  return true;
}

static bool read_sharding(Grading *grading, const char *shard, GError **error) {
  if ((shard != NULL) + grading->merge + grading->slurm > 1) {
    return fail_input(error, "give only one of --shard, --merge and --slurm");
  }
  if (shard != NULL) {
    return read_shard(grading, shard, error);
  }
  if (grading->shards < grading->merge || grading->shards > MOST_SHARDS) {
    return fail_input(error, "--shards must say how many there are, from 1 to %d", MOST_SHARDS);
  }
  return grading->shards == 0 || grading->merge || grading->slurm ||
         fail_input(error, "--shards goes with --merge or --slurm");
}

static bool parse(Grading *grading, char **arguments, GError **error) {
  g_autofree char *shard = NULL;
  const GOptionEntry entries[] = {
      {"out", 0, 0, G_OPTION_ARG_FILENAME, &grading->out, "By default, grades-week-W", "DIR"},
      {"roster", 0, 0, G_OPTION_ARG_FILENAME, &grading->roster, "Who is enrolled", "CSV"},
      {"adjustments", 0, 0, G_OPTION_ARG_FILENAME, &grading->adjustments,
       "Extensions and changes of points", "CSV"},
      {"assignment", 0, 0, G_OPTION_ARG_STRING, &grading->assignment,
       "Its title in Canvas; by default, Week W", "TITLE"},
      {"worksheet", 0, 0, G_OPTION_ARG_FILENAME, &grading->worksheet_path,
       "Moodle's grading worksheet", "CSV"},
      {"worksheet-columns", 0, 0, G_OPTION_ARG_STRING, &grading->worksheet_columns,
       "Its titles for identifier, grade, feedback, maximum and time", "A,B,C,D,E"},
      {"slurm", 0, 0, G_OPTION_ARG_NONE, &grading->slurm, "Run shards on Slurm, then merge", NULL},
      {"shard", 0, 0, G_OPTION_ARG_STRING, &shard, "Run only this part, into the cache", "I/N"},
      {"shards", 0, 0, G_OPTION_ARG_INT, &grading->shards, "How many parts to submit or merge",
       "N"},
      {"merge", 0, 0, G_OPTION_ARG_NONE, &grading->merge, "Write what the shards have run", NULL},
      {0},
  };
  Usage usage = {"DOWNLOAD",
                 "Grades a folder of submissions, or a download from Canvas, Moodle or Gradescope.",
                 1, 1, entries};
  return options_parse(&grading->options, usage, arguments, error) &&
         read_sharding(grading, shard, error) &&
         (grading->options.weeks != NULL || fail_input(error, "name the week, as in --week 5"));
}

static bool open_course(Grading *grading, GError **error) {
  grading->course = course_load(grading->options.course_folder, error);
  if (grading->course != NULL && !grading->course->has_reference) {
    return fail_input(error, "a class is graded with the full course, and this is a kit");
  }
  grading->weeks = grading->course != NULL
                       ? course_select_weeks(grading->course, grading->options.weeks, error)
                       : NULL;
  if (grading->weeks == NULL) {
    return false;
  }
  g_autofree char *listed = weeks_numbers(grading->weeks, " ");
  g_autofree char *joined = weeks_numbers(grading->weeks, "-");
  const char *download = grading->options.operands[0];
  grading->out = grading->out != NULL ? grading->out : g_strconcat("grades-week-", joined, NULL);
  grading->assignment =
      grading->assignment != NULL ? grading->assignment : g_strconcat("Week ", listed, NULL);
  return (access(download, F_OK) == 0 || fail_input(error, "there is no %s", download)) &&
         out_folder_prepare(grading->out, listed, download, error);
}

static bool read_cohort(Grading *grading, const char *cache, GError **error) {
  Cohort *cohort = grading->cohort = cohort_new();
  if (!download_read(cohort, grading->options.operands[0], cache, error) ||
      (grading->roster != NULL && !roster_read(cohort, grading->roster, error))) {
    return false;
  }
  if (grading->worksheet_path != NULL) {
    grading->worksheet = worksheet_read(grading->worksheet_path, grading->worksheet_columns, error);
    if (grading->worksheet == NULL) {
      return false;
    }
    worksheet_introduce(grading->worksheet, cohort, grading->course->late.zone);
  }
  cohort_match(cohort);
  return grading->adjustments == NULL ||
         adjustments_read(cohort, grading->adjustments, grading->course, grading->weeks, error);
}

static bool run_on_slurm(Grading *grading, char **arguments, GError **error) {
  g_autofree char *folder = path_join(grading->out, "slurm");
  g_autoptr(GPtrArray) words = strings_new();
  for (char **word = arguments; *word != NULL; word++) {
    if (!g_str_equal(*word, "--slurm")) {
      strings_add(words, *word);
    }
  }
  if (grading->shards == 0) {
    grading->shards =
        MIN((int)(grading->cohort->handins->len - 1) / HANDINS_PER_SHARD + 1, MOST_SHARDS);
  }
  return slurm_run_shards(words, grading->shards, folder, error);
}

static bool report_faults(const Grading *grading, const Round *round, GError **error) {
  g_autofree char *lost = strings_join(round->lost, ", ");
  if (round->lost->len > 0) {
    return fail_fault(error,
                      "lost shard%s %s. Run each with --shard I/%d and then --merge, or "
                      "run this again with --slurm or on this machine.",
                      plural(round->lost->len), lost, grading->shards);
  }
  return round->faults == 0 ||
         fail_fault(error, "%d submission%s. Run this again to retry; the rest are kept.",
                    round->faults, plural((size_t)round->faults));
}

static bool grade_class(const Grading *grading, GError **error) {
  g_autoptr(Gradebook) book = grading->shard == 0 ? gradebook_new(grading->course, grading->weeks,
                                                                  grading->cohort, grading->out)
                                                  : NULL;
  g_autoptr(GPtrArray) lost = strings_new();
  Round round = {grading->batch, grading->cohort, book,
                 grading->shard, grading->shards, grading->merge || grading->slurm,
                 .lost = lost};
  Destinations destinations = {grading->assignment, grading->worksheet,
                               batch_sandbox(grading->batch)};
  if (!round_play(&round, error) || (book != NULL && !gradebook_write(book, destinations, error))) {
    return false;
  }
  if (book != NULL) {
    digest_print(book, round.run, round.recalled);
  } else {
    printf("Shard %d of %d. Submissions run: %d; from the cache: %d.\n", grading->shard,
           grading->shards, round.run, round.recalled);
  }
  fflush(stdout);
  return report_faults(grading, &round, error);
}

/* Shards only add to the cache, so they need not wait their turn. */
static bool grade_in_turn(const Grading *grading, GError **error) {
  if (grading->shard != 0) {
    return grade_class(grading, error);
  }
  int lock = out_folder_lock(grading->out, error);
  if (lock < 0) {
    return false;
  }
  bool done = grade_class(grading, error);
  close(lock);
  return done;
}

Status command_class(char **arguments, GError **error) {
  g_auto(Grading) grading = {0};
  if (!parse(&grading, arguments, error) || !open_course(&grading, error)) {
    return STATUS_BAD_INPUT;
  }
  g_autofree char *cache = path_join(grading.out, "cache");
  if (!read_cohort(&grading, cache, error)) {
    return STATUS_BAD_INPUT;
  }
  grading.options.request.submission = grading.options.operands[0];
  grading.options.request.out = grading.out;
  grading.batch = batch_open(grading.course, &grading.options.request, grading.weeks, cache, error);
  bool done = grading.batch != NULL &&
              (!grading.slurm || run_on_slurm(&grading, arguments, error)) &&
              grade_in_turn(&grading, error);
  return done ? STATUS_OK : STATUS_FAULT;
}
