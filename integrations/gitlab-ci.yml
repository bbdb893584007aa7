# Save as .gitlab-ci.yml. GRADER_IMAGE is a CI/CD variable that names an image of the Dockerfile.
judge:
  image:
    name: $GRADER_IMAGE
    entrypoint: [""]
  variables:
    PROBLEM: maze
    FILE: main.cpp
    PROBLEM_SET: /usr/local/share/grader
  script:
    - >-
      grader judge --set "$PROBLEM_SET" --reveal counterexample --report junit=grader-report.xml
      -- "$PROBLEM" "$FILE"
  artifacts:
    when: always
    reports:
      junit: grader-report.xml
