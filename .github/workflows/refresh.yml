# Adds new pulumi-gcp releases to the dataset, and opens a pull request with them.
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
        timeout-minutes: 60
        steps:
            # The token stays out of the checkout, so that only the last step holds it.
            - uses: actions/checkout@v5
              with:
                  persist-credentials: false
            - uses: actions/setup-node@v5
              with:
                  node-version: 22
            - uses: actions/setup-python@v6
              with:
                  python-version: "3.13"
            - run: npm ci
            - run: npm run generate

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
                  gh pr create --head "$branch" --title "Add new pulumi-gcp releases to the dataset" --body \
                    "This adds what the SDKs show. Read upstream's changelog and add notes for the rest, as docs/maintainers/data.md says. Tests: $TESTS."
