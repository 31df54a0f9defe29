# Grades the weeks that you have started. Only code that is written and wrong turns it red.
grade:
  image: debian:12
  timeout: 20 minutes
  script:
    - command -v make || (apt-get update -qq && apt-get install -y -qq make)
    - make ci REPORT=junit=build/report.xml
  artifacts:
    when: always
    paths: [build/report.html]
    reports:
      junit: build/report.xml
