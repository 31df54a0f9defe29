# Grades the weeks that you have started. Only code that is written and wrong turns it red.
name: Forge
on: [push, pull_request]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: make ci REPORT=github
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: build/report.html
