const assert = require("node:assert/strict");
const { projectOf } = require("../../support/manifests");

const msbuild = (body) =>
    `\uFEFF<Project>\r\n<!-- <PackageReference Include="Pulumi.Gcp" Version="6.67.0" /> -->\r\n${body}</Project>`;
const dependency = (artifact, version) =>
    `<dependency><groupId>com.pulumi</groupId><artifactId>${artifact}</artifactId>${version ? `<version>${version}</version>` : ""}</dependency>`;

const CASES = {
    dotnet: {
        "an attribute": { "a/p.csproj": msbuild('<PackageReference Version="8.41.1" Include="Pulumi.Gcp" />') },
        "an interval, whose oldest release NuGet takes": {
            "a/p.fsproj": msbuild(
                '<PackageReference Include="pulumi.gcp"><Version>[8.41.1, 9.0)</Version></PackageReference>',
            ),
        },
        "a central version in a property": {
            "a/p.csproj": msbuild('<PackageReference Include="Pulumi.Gcp" />'),
            "Directory.Packages.props": msbuild(
                '<Gcp>8.41.1</Gcp><PackageVersion Include="Pulumi.Gcp" Version="$(Gcp)"/>',
            ),
        },
        "a referenced project": {
            "a/p.csproj": msbuild('<ProjectReference Include="..\\lib\\l.csproj" />'),
            "lib/l.csproj": msbuild('<PackageReference Include="Pulumi.Gcp" Version="8.41.1" />'),
        },
        "a lock file": {
            "a/p.csproj": msbuild('<PackageReference Include="Pulumi.Gcp" Version="8.*" />'),
            "a/packages.lock.json": { dependencies: { "net8.0": { "Pulumi.Gcp": { resolved: "8.41.1" } } } },
        },
    },
    java: {
        "a POM": { "a/pom.xml": dependency("pulumi", "1.0.0") + dependency("gcp", "8.41.1") },
        "a parent POM's property": {
            "a/pom.xml": dependency("gcp"),
            "pom.xml": `<gcp.version>8.41.1</gcp.version><dependencyManagement>${dependency("gcp", "$\x7bgcp.version}")}</dependencyManagement>`,
        },
        "a Gradle subproject": {
            "a/app/build.gradle": "// 'com.pulumi:gcp:7.0.0'\nimplementation 'com.pulumi:gcp:8.41.1'",
        },
        "named parts": { "a/build.gradle": "implementation group: 'com.pulumi', name: 'gcp', version: '8.41.1'" },
        "a Gradle property": {
            "a/build.gradle.kts": 'implementation("com.pulumi:gcp:$gcp")',
            "gradle.properties": "gcp=8.41.1\r\n",
        },
        "a version catalog": {
            "a/build.gradle.kts": "implementation(libs.pulumi.cloud)",
            "gradle/libs.versions.toml":
                '[versions]\nv = "8.41.1"\n[libraries]\npulumi-cloud = { module = "com.pulumi:gcp", version.ref = "v" }\n',
        },
    },
};

describe("the pulumi-gcp of a .NET or Java project", () => {
    for (const [runtime, cases] of Object.entries(CASES)) {
        for (const [title, files] of Object.entries(cases)) {
            it(`comes from ${title}`, () => {
                const { version, exact } = projectOf(runtime, files, { at: "a" }).ask("gcpOf");
                assert.deepEqual([version, exact], ["8.41.1", true]);
            });
        }
    }

    it("spans the releases of a floating version", () => {
        for (const [runtime, files] of [
            ["dotnet", { "p.csproj": msbuild('<PackageReference Include="Pulumi.Gcp" Version="8.*" />') }],
            ["java", { "pom.xml": dependency("gcp", "[8.0.0,8.99]") }],
            ["java", { "build.gradle": "api 'com.pulumi:gcp:8.+'" }],
        ]) {
            const { version, newest } = projectOf(runtime, files).ask("gcpOf");
            assert.deepEqual([version, newest], ["8.0.0", "8.41.1"]);
        }
    });

    it("is absent only if neither the manifests nor the code name it", () => {
        const other = { "p.csproj": msbuild('<PackageReference Include="Pulumi.Aws" Version="6.0.0" />') };
        const central = {
            "Directory.Packages.props": msbuild('<PackageVersion Include="Pulumi.Gcp" Version="8.0.0"/>'),
        };
        assert.equal(projectOf("dotnet", { ...other, ...central }).ask("mayUseGcp"), false);
        assert.equal(projectOf("dotnet", { ...other, "P.cs": "using Gcp = Pulumi.Gcp;" }).ask("mayUseGcp"), true);
        assert.equal(projectOf("hcl", { "main.tf": 'source = "pulumi/aws"' }).ask("mayUseGcp"), false);
        assert.equal(projectOf("hcl", { "main.tf": 'source = "pulumi/gcp"' }).ask("mayUseGcp"), true);
        assert.equal(projectOf("java", { "pom.xml": dependency("aws", "6.0.0") }).ask("mayUseGcp"), false);
        assert.equal(projectOf("java", { "src/A.java": "import com.pulumi.gcp.X;" }).ask("mayUseGcp"), true);
    });
});
