# Save as .github/workflows/judge.yml, and name your own copy of grader and your problem.
name: judge
"on": [push]

permissions:
  contents: read

jobs:
  judge:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: YOUR-ORGANISATION/grader@main
        with:
          problem: maze
          files: main.cpp
