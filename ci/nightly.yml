# Runs a model suite and a fuzzing campaign each night, keeps their history, and publishes the
# dashboard on GitHub Pages.
# Copy this file to .github/workflows/, edit `env`, set the variables WHITTLE_REPOSITORY and
# WHITTLE_REF, and choose "GitHub Actions" as the source of the repository's Pages.
name: Nightly suite

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

env:
  SUITE: models
  # Add --speed to find slowdowns too.
  OPTIONS: --iree latest --target cpu,rocm
  FUZZ_OPTIONS: --iree latest --target cpu,rocm --time-limit 14400

permissions: {}

# Each night builds on the history of the one before.
concurrency: whittle-nightly

jobs:
  prepare:
    runs-on: ubuntu-24.04
    permissions:
      actions: read
      contents: read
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
          cmake --install build --prefix .whittle
          cp ci/setup .whittle/

      # An artifact outlasts a cache. One from a fork's or another branch's run is not ours.
      - name: Get the last history
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          run=$(gh api "repos/$GITHUB_REPOSITORY/actions/artifacts?name=whittle-history&per_page=100" --jq '
            [.artifacts[] | select(.expired | not) | .workflow_run
             | select(.head_repository_id == .repository_id and .head_branch == env.GITHUB_REF_NAME)
             | .id] | max // empty')
          if [ -n "$run" ]; then
            gh run download "$run" --repo "$GITHUB_REPOSITORY" --name whittle-history --dir .whittle
          fi
          tar -cf whittle.tar .whittle

      - uses: actions/upload-artifact@v7
        with:
          name: whittle
          path: whittle.tar
          retention-days: 1

  run:
    needs: prepare
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
        with:
          lfs: true
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          name: whittle

      # Exit code 1 is an answer too. The step ends before the job does, so its results are kept.
      - name: Run a shard
        timeout-minutes: 300
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          tar -xf whittle.tar
          .whittle/setup
          read -ra options <<<"$OPTIONS"
          .whittle/bin/whittle suite run "$SUITE" --db .whittle/whittle.db --shard "$SHARD" \
            --label "${GITHUB_SHA::12}" "${options[@]}" || [ $? -eq 1 ]

      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: .whittle/whittle.db*
          include-hidden-files: true
          overwrite: true
          retention-days: 1

  fuzz:
    needs: prepare
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: whittle

      # Findings give exit code 1. The run's number is the seed, so a night can be repeated.
      - name: Search for new bugs
        timeout-minutes: 300
        run: |
          tar -xf whittle.tar
          .whittle/setup
          read -ra options <<<"$FUZZ_OPTIONS"
          .whittle/bin/whittle fuzz -o found --db .whittle/whittle.db --seed "$GITHUB_RUN_NUMBER" \
            --label "${GITHUB_SHA::12}" "${options[@]}" || [ $? -eq 1 ]

      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-fuzz
          path: .whittle/whittle.db*
          include-hidden-files: true
          overwrite: true
          retention-days: 1
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: found
          path: found
          overwrite: true

  publish:
    needs: [prepare, run, fuzz]
    if: ${{ !cancelled() && needs.prepare.result == 'success' }}
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: whittle
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards

      - name: Merge the shards
        id: merge
        run: |
          tar -xf whittle.tar
          .whittle/setup
          code=0
          # A lone shard gets no folder of its own.
          shopt -s globstar
          .whittle/bin/whittle suite merge shards/**/whittle.db --markdown summary.md || code=$?
          [ "$code" -le 1 ]
          echo "code=$code" >>"$GITHUB_OUTPUT"
          cat summary.md >>"$GITHUB_STEP_SUMMARY"

      - name: Keep the history
        uses: actions/upload-artifact@v7
        with:
          name: whittle-history
          path: whittle.db
          overwrite: true

      - run: .whittle/bin/whittle suite report -o site
      - uses: actions/upload-pages-artifact@v5
        with:
          # Artifacts outlive an attempt, and the deployment refuses two of one name.
          name: github-pages-${{ github.run_attempt }}
          path: site
      - id: pages
        uses: actions/deploy-pages@v5
        with:
          artifact_name: github-pages-${{ github.run_attempt }}

      - name: Fail if a result was unexpected or is missing
        if: steps.merge.outputs.code != '0'
        run: exit 1
