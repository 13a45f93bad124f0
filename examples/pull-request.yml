# Copy this to .github/workflows/ in the repository of your Pulumi programs.
name: pulumi-gcp upgrade
on: pull_request

permissions:
    contents: read
    security-events: write
    # In a private repository, the upload to code scanning needs this too.
    actions: read

jobs:
    check:
        runs-on: ubuntu-latest
        steps:
            - uses: actions/checkout@v5
            - uses: actions/setup-node@v5
              with:
                  node-version: 22
                  # Otherwise this step fails where package.json names pnpm as the package manager.
                  package-manager-cache: false
            # Name your own copy of this project, and pin it to a commit.
            - uses: your-org/pulumi-gcp-upgrade-policy@main
