description: Flags the resources that a pulumi-gcp upgrade would break, replace or change.
runtime:
    name: nodejs
    options:
        typescript: false
