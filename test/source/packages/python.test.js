const assert = require("node:assert/strict");
const { readFileSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { projectOf } = require("../../support/manifests");

const python = (files, where) => projectOf("python", files, where);
const locking = (version) => `[[package]]\nname = "pulumi-gcp"\nversion = "${version}"\n`;

describe("a Python project's pulumi-gcp", () => {
    const requirements = [
        ["pulumi-gcp==7.38.0", "7.38.0", "pulumi-gcp==10.1.0"],
        ["Pulumi_GCP == 7.38  # why", "7.38.0", "Pulumi_GCP == 10.1.0  # why"],
        ["pulumi-gcp>=8.0.0,<9.0.0", "about 8.0.0", "pulumi-gcp>=10.1.0,<11.0.0"],
        [
            "pulumi-gcp[x] (<=8, >7.0, !=7.1.0) ; os_name > '1'",
            "about 7.38.0",
            "pulumi-gcp[x] (<11, >=10.1.0, !=7.1.0) ; os_name > '1'",
        ],
        ["pulumi-gcp~=7.1", "about 7.38.0", "pulumi-gcp~=10.1"],
        ["pulumi-gcp~=8.41.0", "about 8.41.1", "pulumi-gcp~=10.1.0"],
        ["pulumi-gcp==7.*", "about 7.0.0", "pulumi-gcp>=10.1.0,<11"],
        ["pulumi-gcp # any", "about undefined", "pulumi-gcp>=10.1.0,<11 # any"],
    ];
    for (const [line, version, raised] of requirements) {
        it(`reads ${line} as ${version}`, () => {
            const file = (text) => `\uFEFF${text}\r\n# pulumi-gcp==6.67.0\r\npulumi-gcp-extras==1.0\r\n`;
            const project = python({ "requirements.txt": file(line) });
            assert.equal(project.found(), `pip ${version} from requirements.txt`);
            const { changed, install } = project.bump();
            assert.deepEqual(
                [changed, install],
                [{ "requirements.txt": file(raised) }, ".: pip install -r requirements.txt"],
            );
            assert.deepEqual(project.bump().changed, {});
        });
    }

    it("follows includes, even in a circle, and names one that is missing", () => {
        const project = python(
            { "a/requirements.txt": "-r ../base.txt\n", "base.txt": "-r a/requirements.txt\npulumi-gcp==7.0.0\n" },
            { at: "a" },
        );
        assert.equal(project.found(), "pip 7.0.0 from base.txt");
        assert.deepEqual(Object.keys(project.bump().changed), ["base.txt"]);
        assert.throws(
            () => python({ "requirements.txt": "-c gone.txt", "__main__.py": "import pulumi_gcp" }).found(),
            /gone\.txt: requirements\.txt includes it/,
        );
    });

    it("takes a compiled requirements.txt for a lock file", () => {
        const compiled = "pulumi-gcp==7.38.0 \\\n    --hash=sha256:ab\n";
        const project = python({ "requirements.in": "pulumi-gcp>=7\n", "requirements.txt": compiled });
        assert.equal(project.found(), "pip 7.38.0 from requirements.txt");
        assert.deepEqual(project.bump().changed, { "requirements.in": "pulumi-gcp>=10.1.0\n" });
        const { changed, left } = python({ "requirements.txt": compiled }).bump();
        assert.deepEqual(changed, {});
        assert.match(left.join(), /locked with hashes/);
    });

    it("leaves a URL, and a range that rules out the target, to a person", () => {
        assert.match(python({ "requirements.txt": "pulumi-gcp @ file:///x-7.0.0.whl" }).bump().left.join(), /a URL/);
        assert.match(python({ "requirements.txt": "pulumi-gcp>=7,!=10.1.*" }).bump().left.join(), /rules out 10\.1\.0/);
    });

    it("edits only its own entry in Poetry's tables", () => {
        const manifest = (range) =>
            `# "^7.0"\n[tool.poetry.dependencies]\nother = "^7.0"\n[tool.poetry.group.infra.dependencies]\npulumi_gcp = { version = '${range}' }\n`;
        const project = python({ "pyproject.toml": manifest("^7.0"), "poetry.lock": locking("7.38.0") });
        assert.equal(project.found(), "poetry 7.38.0 from poetry.lock");
        assert.equal(project.position().line, 5);
        const { changed, install } = project.bump();
        assert.deepEqual(
            [changed, install],
            [{ "pyproject.toml": manifest("^10.1.0") }, ".: poetry lock && poetry install"],
        );
    });

    it("takes a uv workspace's lock for its members only", () => {
        const manifest = (range) =>
            `[project]\ndescription = "pulumi-gcp>=7"\ndependencies = [\n  "pulumi-gcp${range}", # cloud\n]\n`;
        const lock = `[[package]]\nname = "a"\nsource = { virtual = "a" }\n${locking("8.41.1")}${locking("7.38.0")}`;
        const member = (at) => python({ "uv.lock": lock, [`${at}/pyproject.toml`]: manifest(">=7") }, { at });
        assert.equal(member("a").found(), "uv 7.38.0 from uv.lock");
        const { changed, install } = member("a").bump();
        assert.deepEqual([changed, install], [{ "a/pyproject.toml": manifest(">=10.1.0") }, "a: uv sync"]);
        assert.equal(member("b").found(), "pip about 7.0.0 from b/pyproject.toml");
    });

    it("reads PDM, Pipenv and setuptools", () => {
        const pdm = python({
            "pyproject.toml": '[project]\n[tool.pdm.dev-dependencies]\ninfra = ["pulumi-gcp>=7"]\n',
            "pdm.lock": `${locking("7.38.0")}[[package]]\nname = "parts"\ndependencies = ["pulumi-gcp<8,>=7"]\n`,
        });
        assert.equal(pdm.found(), "pdm 7.38.0 from pdm.lock");
        assert.match(pdm.bump().reminders.join(), /^pdm.lock: parts asks for/);

        const pipfile = (range) => `[packages]\npulumi_gcp = { version = "${range}" }\n`;
        const pipenv = python({
            Pipfile: pipfile("*"),
            "Pipfile.lock": { default: { "pulumi-gcp": { version: "==7.38.0" } } },
        });
        assert.equal(pipenv.found(), "pipenv 7.38.0 from Pipfile.lock");
        assert.deepEqual(pipenv.bump().changed, { Pipfile: pipfile(">=10.1.0,<11") });

        for (const [name, text] of [
            [
                "setup.py",
                (version) => `setup(keywords=["pulumi-gcp"], install_requires=["a>1", 'pulumi-gcp==${version}'])`,
            ],
            ["setup.cfg", (version) => `[options]\ninstall_requires =\n    pulumi-gcp==${version}\n`],
        ]) {
            assert.deepEqual(python({ [name]: text("7.0.0") }).bump().changed, { [name]: text("10.1.0") });
        }
    });

    it("reads a requirements.txt that is not UTF-8, and keeps its encoding", () => {
        for (const [encoding, start] of [
            ["utf16le", "\uFEFF"],
            ["latin1", "# café\r\n"],
        ]) {
            const project = python({ "requirements.txt": "" });
            const file = path.join(project.root, "requirements.txt");
            writeFileSync(file, `${start}pulumi-gcp==7.0.0\r\n`, encoding);
            assert.equal(project.found(), "pip 7.0.0 from requirements.txt");
            project.bump();
            assert.equal(readFileSync(file, encoding), `${start}pulumi-gcp==10.1.0\r\n`);
        }
    });

    it("takes the releases that a requirement and its constraint both allow", () => {
        const files = { "requirements.txt": "-c c.txt\npulumi-gcp>=7", "c.txt": "pulumi-gcp>=8,<9" };
        const { version, newest } = python(files).ask("gcpOf");
        assert.deepEqual([version, newest], ["8.0.0", "8.41.1"]);
    });

    it("raises a pin of pulumi that the target refuses, and no other", () => {
        const pinned = python({ "requirements.txt": "pulumi-gcp==7.0.0\npulumi==3.100.0\n" });
        assert.deepEqual(pinned.conflicts(), ["pulumi at requirements.txt:2"]);
        assert.deepEqual(pinned.bump().changed, { "requirements.txt": "pulumi-gcp==10.1.0\npulumi==3.231.0\n" });
        assert.deepEqual(python({ "requirements.txt": "pulumi>=3.0.0,<4.0.0" }).conflicts(), []);
    });

    it("finds a Python that is too old for the installer in use", () => {
        const pyproject = '[project]\nrequires-python = ">=3.8"\ndependencies = ["pulumi-gcp"]\n';
        assert.deepEqual(python({ "pyproject.toml": pyproject }).conflicts(), []);
        assert.deepEqual(python({ "pyproject.toml": pyproject, "uv.lock": "" }).conflicts(), [
            "python at pyproject.toml:2",
        ]);
        assert.deepEqual(python({ ".python-version": "3.10.4\n" }).conflicts(), []);
        const old = python({ "pyproject.toml": pyproject, ".python-version": "3.8.19\n" });
        assert.deepEqual(old.bump().left, [".python-version: pulumi-gcp 10.1.0 needs python 3.9 or later"]);
    });

    it("names a file that does not parse", () => {
        assert.throws(
            () => python({ "pyproject.toml": "[project]\npulumi-gcp = \n" }).found(),
            /not valid TOML at line 2/,
        );
        assert.throws(() => python({ "requirements.txt": "pulumi-gcp\0" }).found(), /not text/);
    });
});
