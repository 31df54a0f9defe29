# The targets that a kit and the full repository share.

.DEFAULT_GOAL := build/forge-grade
include grader/grader.mk
include starter/demos.mk

GRADE = build/forge-grade
week_option = $(if $(WEEK),--week '$(WEEK)')
common_options = $(week_option) $(if $(SANDBOX),--sandbox '$(SANDBOX)')
check_options = '$(FROM)' $(common_options) $(if $(TEST),--filter '$(TEST)')

.PHONY: check watch grade doctor help clean

check: $(GRADE) ## Run the tests quickly: [WEEK=5] [TEST=suite or suite/name]
	@$(GRADE) check $(check_options)

watch: $(GRADE) ## Check again whenever a file is saved
	@$(GRADE) check $(check_options) --watch

grade: $(GRADE) ## The full report, with Valgrind and coverage: [WEEK=5]
	@$(GRADE) grade '$(FROM)' $(common_options) --report html=build/report.html
	@echo "The report with your code marked up is build/report.html."

doctor: $(GRADE) ## Prove that each tool works here
	@$(GRADE) doctor $(common_options)

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 15

clean: ## Remove everything that was built
	rm -rf build
