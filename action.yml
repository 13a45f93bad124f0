name: pulumi-gcp upgrade check
description: Checks the source of Pulumi programs when a pull request bumps pulumi-gcp. It runs none of them, and needs no cloud credentials.

inputs:
    folders:
        description: Where to look for Pulumi projects and libraries, one folder a line.
        default: .
    to:
        description: A target for the projects that the pull request does not bump. Without it, they are not checked.
        default: ""
    config:
        description: The policy pack's config file, for its exemptions.
        default: ""
    fail-on:
        description: >-
            The policies that fail the job, with commas between, or none. By default a bump fails on all four blocking
            policies, and any other project only on what can be fixed today.
        default: ""
    base:
        description: The commit whose versions are the deployed ones.
        default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
    upload-sarif:
        description: Whether to send the findings to code scanning, which needs the permissions security-events:write and actions:read.
        default: "true"

outputs:
    exit-code:
        description: 0 for nothing to fail on, 1 for findings to fail on, 2 for could not check.
        value: ${{ steps.check.outputs.exit-code }}
    markdown:
        description: The report's file, which fits one comment.
        value: ${{ steps.check.outputs.markdown }}
    sarif:
        description: The SARIF file. Empty where no project was checked.
        value: ${{ steps.check.outputs.sarif }}

runs:
    using: composite
    steps:
        - name: Build gcp-upgrade
          shell: bash
          run: cd "$GITHUB_ACTION_PATH" && npm ci --include=dev --ignore-scripts && npm run build

        - name: Check
          id: check
          shell: bash
          env:
              FOLDERS: ${{ inputs.folders }}
              TO: ${{ inputs.to }}
              CONFIG: ${{ inputs.config }}
              FAIL_ON: ${{ inputs.fail-on }}
              BASE: ${{ inputs.base }}
          run: node "$GITHUB_ACTION_PATH/dist/tools/action/main.js"

        - name: Upload to code scanning
          if: inputs.upload-sarif == 'true' && steps.check.outputs.sarif != ''
          # Where code scanning is off, the check still decides whether the job passes.
          continue-on-error: true
          uses: github/codeql-action/upload-sarif@v4
          with:
              sarif_file: ${{ steps.check.outputs.sarif }}
              category: gcp-upgrade

        - name: Pass or fail
          shell: bash
          env:
              EXIT_CODE: ${{ steps.check.outputs.exit-code }}
          run: exit "${EXIT_CODE:-2}"
