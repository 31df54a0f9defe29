# Builds the C programs that tests/run starts.

.PHONY: test-programs
test-programs: build/tests/grader build/tests/given build/tests/readme

test_flags = -std=gnu17 -D_GNU_SOURCE -Wall -Wextra -Wno-unused-parameter -g -MMD -MP
test_objects = $(patsubst %.c,build/tests/objects/%.o,$(1))
solution_sources := $(filter-out $(wildcard reference/*/test_*.c),$(wildcard reference/*/*.c))
library_objects := $(call test_objects,$(solution_sources) $(wildcard starter/src/*.c))
given_test_objects := $(call test_objects,$(wildcard tests/given/*.c tests/support/*.c \
  starter/demos/shared/*.c))
grader_test_objects := $(call test_objects,$(wildcard tests/grader/*.c))

build/tests/grader: $(grader_test_objects) $(filter-out %/main.o,$(grader_objects))
	@$(CC) $^ $(grader_libraries) -lcriterion -o $@

build/tests/given: $(given_test_objects) $(library_objects)
	@$(CC) -fopenmp $^ $(DEMO_LIBS) -lcriterion -o $@

build/tests/readme: $(call test_objects,tests/examples/readme.c) $(library_objects)
	@$(CC) -fopenmp $^ $(DEMO_LIBS) -o $@

build/tests/objects/tests/grader/%.o: tests/grader/%.c | build/grader/ready
	@mkdir -p $(@D)
	@$(CC) $(grader_flags) $(test_flags) -c $< -o $@

build/tests/objects/%.o: %.c | build/grader/ready
	@mkdir -p $(@D)
	@$(CC) $(test_flags) -fopenmp -Istarter/include -Itests/support -c $< -o $@

-include $(patsubst %.o,%.d,$(library_objects) $(given_test_objects) $(grader_test_objects))
