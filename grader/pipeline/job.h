/* One week of one submission, while it is being graded. */
#pragma once

#include "pipeline/session.h"
#include "toolchain/object.h"

typedef struct {
  const Request *request;
  const Course *course;
  const Parts *parts;
  WeekResult *result;
  GPtrArray *objects;       /* StudentObjects of the library, a kit's earlier weeks included */
  StudentObject *own_tests; /* NULL if there are none to run */
  GPtrArray *instrumented;  /* StudentObjects for coverage */
  GPtrArray *set_aside;     /* StudentObjects of earlier weeks that are borrowed */
  Runner trusted_runner;    /* the forking one, once Valgrind has proved it */
  bool is_covered;          /* coverage is measured, with the forking runner */
} Job;

/* Compiles the StudentObjects, holds them to the policy and makes the good ones ready to link. */
bool job_build(const Job *job, const GPtrArray *objects, GError **error);

/* These two follow the verdicts, and can run side by side. */
bool job_check_memory(Job *job, GError **error);
bool job_start_coverage(Job *job, GError **error);

/* This follows both, and measures again if Valgrind did not prove the forking runner. */
bool job_finish_coverage(const Job *job, GError **error);

/* Runs the student's own tests on their code, and decides which of them count. */
bool job_run_own_tests(Job *job, GError **error);

/* Marks the passing tests that one of the weeks set aside would break. */
bool job_try_own_earlier_weeks(const Job *job, GError **error);

/* If the week has a leaderboard and every test passes, sets the result's figure. */
bool job_measure_speed(const Job *job, GError **error);

/* The program that gives the verdicts. */
#define VERDICT_PROGRAM "tests"
