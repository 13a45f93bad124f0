# Adds new pulumi-gcp releases to the dataset, measures them, and opens a pull request with them.
name: Refresh the dataset
on:
    schedule:
        - cron: "17 5 * * 1"
    workflow_dispatch:

permissions:
    contents: write
    pull-requests: write

concurrency: refresh

jobs:
    refresh:
        runs-on: ubuntu-latest
        timeout-minutes: 360
        steps:
            # The token stays out of the checkout, so that only the step that opens the pull request holds it.
            - uses: actions/checkout@v5
              with:
                  persist-credentials: false
            - uses: actions/setup-node@v5
              with:
                  node-version: 22
            - uses: actions/setup-python@v6
              with:
                  python-version: "3.13"
            # These two only download the provider and the plugins.
            - uses: hashicorp/setup-terraform@v3
              with:
                  terraform_wrapper: false
            - uses: pulumi/actions@v6
            - name: Allow the network namespaces that the provider and the plugins run in
              run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
            - run: npm ci

            # What one step could not do must not hold back what the others did.
            - name: Refresh
              id: refresh
              continue-on-error: true
              run: |
                  set -o pipefail
                  npm run --silent refresh | tee "$RUNNER_TEMP/refresh.md" "$GITHUB_STEP_SUMMARY"

            - name: Look for new data
              id: data
              run: |
                  if [ -n "$(git status --porcelain -- data)" ]; then echo "changed=true" >> "$GITHUB_OUTPUT"; fi

            # A pull request that this token opens starts no workflow, so the tests run here. A failure must not hide a release.
            - name: Test
              id: test
              if: steps.data.outputs.changed
              continue-on-error: true
              run: npm test

            - name: Open the pull request
              id: pull-request
              if: steps.data.outputs.changed
              env:
                  GH_TOKEN: ${{ github.token }}
                  TESTS: ${{ steps.test.outcome }}
              run: |
                  git add -- data
                  # Named for its content: the same data is offered once, and no branch that holds someone's notes is overwritten.
                  branch="refresh-data-$(git write-tree --prefix=data/ | cut -c1-12)"
                  if [ "$(gh pr list --head "$branch" --state all --json number --jq length)" != 0 ]; then exit 0; fi
                  gh auth setup-git
                  if ! git ls-remote --exit-code origin "refs/heads/$branch"; then
                    git -c user.name="github-actions[bot]" -c user.email="github-actions[bot]@users.noreply.github.com" \
                      commit -m "Add new pulumi-gcp releases to the dataset"
                    git push origin "HEAD:refs/heads/$branch"
                  fi
                  printf '\nTests: %s.\n' "$TESTS" >> "$RUNNER_TEMP/refresh.md"
                  gh pr create --head "$branch" --title "Add new pulumi-gcp releases to the dataset" \
                    --body-file "$RUNNER_TEMP/refresh.md"

            - name: Fail if a step of the refresh was not done
              if: steps.refresh.outcome == 'failure'
              run: exit 1
