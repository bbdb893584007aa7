name: grader
description: Judge a solution in a sandbox, and annotate the line that fails

inputs:
  problem:
    description: An id, an alias or a folder
    required: true
  files:
    description: The solution's files or its folder, one to a line
    required: true
  set:
    description: The problem set's folder. By default, the bundled problems
    default: ""
  reveal:
    description: verdict, samples, counterexample or everything
    default: counterexample
  locale:
    description: en or ko
    default: en
  archive:
    description: The address or the path of a release's archive, to use instead of building
    default: ""

outputs:
  verdict:
    description: AC, WA, TLE, MLE, OLE, RTE, CE or JE
    value: ${{ steps.judge.outputs.verdict }}
  score:
    description: Empty after a judge error
    value: ${{ steps.judge.outputs.score }}
  max-score:
    description: The most that it could be
    value: ${{ steps.judge.outputs.max-score }}

runs:
  using: composite
  steps:
    - id: source
      if: inputs.archive == ''
      shell: bash
      run: >-
        "$GITHUB_ACTION_PATH/integrations/action.sh" describe
    - uses: actions/cache/restore@v4
      id: built
      if: inputs.archive == ''
      with:
        path: ${{ steps.source.outputs.build }}
        key: ${{ steps.source.outputs.key }}
    - shell: bash
      env:
        ARCHIVE: ${{ inputs.archive }}
        RESTORED: ${{ steps.built.outputs.cache-hit }}
      run: >-
        "$GITHUB_ACTION_PATH/integrations/action.sh" build
    - uses: actions/cache/save@v4
      if: inputs.archive == '' && steps.built.outputs.cache-hit != 'true'
      with:
        path: ${{ steps.source.outputs.build }}
        key: ${{ steps.source.outputs.key }}
    - id: judge
      shell: bash
      env:
        ARCHIVE: ${{ inputs.archive }}
        PROBLEM: ${{ inputs.problem }}
        FILES: ${{ inputs.files }}
        SET: ${{ inputs.set }}
        REVEAL: ${{ inputs.reveal }}
        LOCALE: ${{ inputs.locale }}
      run: >-
        "$GITHUB_ACTION_PATH/integrations/action.sh" judge
