# Triages each issue that has the label `whittle`, and keeps one comment on it up to date.
# Copy this file to .github/workflows/, and set the variables WHITTLE_REPOSITORY and WHITTLE_REF.
name: Triage with whittle

on:
  issues:
    types: [labeled, edited]
  issue_comment:
    types: [created, edited]

permissions: {}

jobs:
  triage:
    # Only a maintainer can add the label. After that, the reporter's additions start a new run.
    if: >-
      !github.event.issue.pull_request &&
      contains(github.event.issue.labels.*.name, 'whittle') &&
      (github.event.label.name == 'whittle' ||
       (github.event.action != 'labeled' && github.event.sender.id == github.event.issue.user.id))
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
      issues: write
    concurrency:
      group: whittle-${{ github.event.issue.number }}
      cancel-in-progress: true
    steps:
      - name: Get whittle
        uses: actions/checkout@v7
        with:
          repository: ${{ vars.WHITTLE_REPOSITORY || github.repository }}
          ref: ${{ vars.WHITTLE_REF }}
          persist-credentials: false

      - name: Build it
        run: |
          ci/setup
          cmake -B build
          cmake --build build -j "$(nproc)"

      # Ubuntu keeps user namespaces from bubblewrap. The job stops here rather than go without it.
      - name: Allow the sandbox
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          bwrap --unshare-all --ro-bind / / --proc /proc true

      # Nothing of the report is expanded into this script. Exit code 1 is an answer too. The time
      # limit lets whittle post what it has before the job's own limit ends it.
      - name: Triage
        env:
          GITHUB_TOKEN: ${{ github.token }}
          ISSUE: ${{ github.event.issue.html_url }}
        run: build/whittle triage "$ISSUE" --fetch --post --time-limit 1500 -o answer || [ $? -eq 1 ]

      - name: Keep the answer
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: whittle-${{ github.event.issue.number }}
          path: answer
          if-no-files-found: ignore
