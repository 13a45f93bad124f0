"""Runs each program of a JSON list on standard input under Pulumi's mocks, and prints what its resources got."""
import json
import multiprocessing
import re
import sys

import pulumi

resources, options, printed = {}, {}, []


def on_the_wire(value):
    if isinstance(value, dict):
        return {on_the_wire(key): inner if isinstance(inner, str) else on_the_wire(inner) for key, inner in value.items()}
    return re.sub(r"_(\w)", lambda match: match[1].upper(), value) if isinstance(value, str) else value


class Mocks(pulumi.runtime.Mocks):
    def call(self, args):
        return {}

    def new_resource(self, args):
        if args.typ.startswith("gcp:"):
            resources[args.name] = {"type": args.typ, "inputs": on_the_wire(args.inputs), **options[args.name]}
        return args.name, {}


class Sdk:
    """Any attribute is a module or a resource class."""

    def __init__(self, token):
        self.token = token

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return Sdk(f"{self.token}:{name}")

    def __call__(self, resource_name, opts=None, **inputs):
        opts = opts or pulumi.ResourceOptions()
        ignored = [on_the_wire(path) for path in opts.ignore_changes or []]
        options[resource_name] = {"ignored": ignored, "protect": bool(opts.protect)}
        return pulumi.CustomResource(self.token, resource_name, inputs, opts)


def run(source):
    sys.modules["pulumi_gcp"] = Sdk("gcp")
    pulumi.runtime.set_mocks(Mocks())

    def log(value):
        printed.append("an output" if isinstance(value, pulumi.Output) else repr(value))

    @pulumi.runtime.test
    def program():
        try:
            exec(source, {"print": log})
        except Exception as error:
            printed.append(f"threw {error}")

    program()
    return {"resources": resources, "printed": printed}


if __name__ == "__main__":
    # A process for each program, because a stack's transformations cannot be taken back.
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        json.dump(pool.map(run, json.load(sys.stdin), chunksize=1), sys.stdout)
