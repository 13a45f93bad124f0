const { writeFileSync } = require("node:fs");
const path = require("node:path");
const { bumpRewrites, planBump } = require("../../dist/src/fix/version-bump");
const { Dependencies } = require("../../dist/src/source/projects/dependencies");
const { findProjects } = require("../../dist/src/source/projects/find-projects");
const { folderOf } = require("./folders");

const RELEASES = ["6.67.0", "7.0.0", "7.38.0", "8.0.0", "8.41.1", "10.0.0", "10.1.0", "10.2.0"];
const LEAST = { python: "3.9", pulumi: "3.231.0" };

/** A project in the folder `at`, of which `given` is the folder that the user names. */
function projectOf(runtime, files, { at = ".", given = ".", registries = {} } = {}) {
    const root = folderOf({ [`${at}/Pulumi.yaml`]: `name: p\nruntime: ${runtime}\n`, ...files });
    const [project] = findProjects([path.join(root, given)]).projects;
    const short = (file) => path.relative(root, file) || ".";
    const open = () => new Dependencies(RELEASES, undefined, registries);
    const told = (problems) => problems.map(({ file, reason }) => `${short(file)}: ${reason}`);
    return {
        root,
        /** Calls a method of `Dependencies` on the project. */
        ask: (method, ...args) => open()[method](project, ...args),
        /** As "<manager> <version> from <file>", with "about" before a version that is assumed. */
        found() {
            const found = open().gcpOf(project);
            return (
                found && `${found.manager} ${found.exact ? "" : "about "}${found.version} from ${short(found.origin)}`
            );
        },
        position: () => open().gcpOf(project).at,
        conflicts: () =>
            open()
                .conflictsOf(project, LEAST)
                .map(({ subject, at }) => `${subject} at ${short(at.file)}:${at.line}`),
        /** Makes the edits, and returns the text of each file that changed. */
        bump(to = "10.1.0") {
            const bump = planBump(open(), project, to, LEAST, new Map());
            const changed = {};
            for (const { file, after, encoding } of bumpRewrites([bump], new Map())) {
                changed[short(file)] = after;
                writeFileSync(file, after, encoding);
            }
            return {
                changed,
                install: bump.installs.map(({ dir, command }) => `${short(dir)}: ${command}`).join("; "),
                newest: bump.installs[0]?.newest,
                left: told(bump.blockers),
                reminders: told(bump.reminders),
            };
        },
    };
}

module.exports = { projectOf };
