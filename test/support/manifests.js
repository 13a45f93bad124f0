const { readFileSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { Dependencies } = require("../../dist/src/source/projects/dependencies");
const { findProjects } = require("../../dist/src/source/projects/find-projects");
const { folderOf } = require("./folders");

const RELEASES = ["6.67.0", "7.0.0", "7.38.0", "8.0.0", "8.41.1", "10.0.0", "10.1.0", "10.2.0"];
const LEAST = { python: "3.9", pulumi: "3.231.0" };

/** A project in the folder `at`, of which `given` is the folder that the user names. */
function projectOf(runtime, files, { at = ".", given = "." } = {}) {
    const root = folderOf({ [`${at}/Pulumi.yaml`]: `name: p\nruntime: ${runtime}\n`, ...files });
    const [project] = findProjects([path.join(root, given)]).projects;
    const short = (file) => path.relative(root, file) || ".";
    return {
        /** As "<manager> <version> from <file>", with "about" before a version that is assumed. */
        found() {
            const found = new Dependencies(RELEASES).gcpOf(project);
            return (
                found && `${found.manager} ${found.exact ? "" : "about "}${found.version} from ${short(found.origin)}`
            );
        },
        position: () => new Dependencies(RELEASES).gcpOf(project).at,
        conflicts: () =>
            new Dependencies(RELEASES)
                .conflictsOf(project, LEAST)
                .map(({ subject, found, at }) => `${subject} ${found} at ${short(at.file)}:${at.line}`),
        /** Makes the edits, and returns the text of each file that changed. */
        bump(to = "10.1.0") {
            const { edits, install, left } = new Dependencies(RELEASES).bump(project, to, LEAST);
            const changed = {};
            for (const { file, start, end, text } of edits.toSorted((a, b) => b.start - a.start)) {
                const before = readFileSync(file, "utf8");
                changed[short(file)] = before.slice(0, start) + text + before.slice(end);
                writeFileSync(file, changed[short(file)]);
            }
            return {
                changed,
                install: install && `${short(install.dir)}: ${install.command}`,
                newest: install?.newest,
                left: left.map(({ file, reason }) => `${short(file)}: ${reason}`),
            };
        },
    };
}

module.exports = { projectOf };
