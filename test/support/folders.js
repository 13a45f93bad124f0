const { mkdirSync, realpathSync, symlinkSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { scratchDir } = require("./scratch");

/** A repository with these files. A value is text, `{ link }`, or an object to write as JSON. */
function folderOf(files) {
    const root = realpathSync(scratchDir());
    mkdirSync(path.join(root, ".git"));
    for (const [name, content] of Object.entries(files)) {
        const file = path.join(root, name);
        mkdirSync(path.dirname(file), { recursive: true });
        if (typeof content === "string") writeFileSync(file, content);
        else if (content.link) symlinkSync(content.link, file);
        else writeFileSync(file, JSON.stringify(content, null, 2));
    }
    return root;
}

module.exports = { folderOf };
