// The page in a real Chromium, which must be on PATH.
const assert = require("node:assert/strict");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { launchBrowser } = require("../../../dist/tools/browser");
const { FLOW_LOGS, folderWith, scan, stackOf, subnet, topic } = require("../../support/command");

const DISK_BUG = "known-bad-release:compute.Disk@9.15.0";
const disk = ["compute.Disk", "data", {}];
const FLEET = {
    "a.json": stackOf("8.41.1", [subnet("one")], "eu-2"),
    "b.json": stackOf("8.41.1", [subnet("one"), subnet("two"), disk], "eu-10"),
    "c.json": stackOf("9.0.0", [topic()], "us"),
    "d.json": "{",
};

describe("the HTML report", () => {
    let browser;
    let page;
    let faults;

    async function open(files, args = ["--to", "9.20.0"]) {
        const { stdout } = scan(files, [...args, "--format", "html"]);
        const url = pathToFileURL(path.join(folderWith({ "page.html": stdout }), "page.html")).href;
        page = await browser.newPage();
        faults = [];
        page.on("request", (request) => request.url() === url || faults.push(request.url()));
        page.on("pageerror", (error) => faults.push(error.message));
        page.on("console", (message) => faults.push(message.text()));
        await page.goto(url);
        return stdout;
    }
    const names = () => page.locator("#rows button").allTextContents();
    const textOf = (selector) => page.locator(selector).innerText();

    before(async () => {
        browser = await launchBrowser();
    });
    afterEach("loads nothing, and logs no error", () => assert.deepEqual(faults, []));
    after(() => browser?.close());

    it("counts ready stacks, with what could not be read among the rest, and lists findings by action", async () => {
        await open(FLEET);
        assert.match(await textOf("h1"), /Not ready for pulumi-gcp 9.20.0/);
        assert.match(await textOf("#ready"), /^1 of 4\s+stacks are ready or done$/);
        assert.match(await textOf("#unread"), /d.json: it is truncated/);
        assert.match(await textOf(".action.fix"), new RegExp(`${FLOW_LOGS}.*3 in 2 stacks`, "s"));
    });

    it("filters and sorts the stacks, and opens one", async () => {
        await open(FLEET);
        assert.deepEqual(await names(), ["shop/eu-10", "shop/eu-2", "shop/us"]);
        await page.click("[data-sort=name]");
        assert.deepEqual(await names(), ["shop/eu-2", "shop/eu-10", "shop/us"]);
        await page.click("[data-sort=name]");
        await page.fill("#search", "EU 8.41");
        assert.deepEqual(await names(), ["shop/eu-10", "shop/eu-2"]);
        await page.locator("[data-status]", { hasText: "Ready" }).click();
        assert.deepEqual(await names(), ["shop/us"]);

        const bug = page.locator(".finding", { hasText: DISK_BUG });
        await bug.locator("summary").click();
        await bug.locator("button").click();
        assert.deepEqual(await names(), ["shop/eu-10"]);
        await page.click("#rows button");
        assert.match(await textOf("tr.details"), new RegExp(`${FLOW_LOGS} one, two`));
        await page.click("#chosen");
        assert.equal(await textOf("#shown"), "3 of 3 stacks");
    });

    it("shows this fleet's known bugs in other releases than the target, exempted or not", async () => {
        const config = { settings: { exemptions: [{ id: "*", reason: "Later" }] } };
        await open({ ...FLEET, "config.json": config }, ["--to", "9.0.0", "--config", "config.json"]);
        const isBuggy = async (version) => (await page.locator(`.buggy[data-release="${version}"]`).count()) > 0;
        assert.deepEqual(await Promise.all(["9.14.0", "9.15.0", "9.32.1"].map(isBuggy)), [false, true, false]);
        await page.click('[data-release="9.15.0"]');
        assert.match(await textOf(".about:visible"), new RegExp(`affects 1 stack.*${DISK_BUG} fixed in 9.32.0`, "s"));
        assert.match(await textOf("#ready"), /2 only by exemption/);
    });

    it("keeps names as text, and holds no value", async () => {
        const odd = "</script><!--<script><img src=x>&amp;\"'";
        const state = stackOf("8.41.1", [["compute.Subnetwork", odd, { enableFlowLogs: "hunter2" }]], odd);
        const config = { settings: { exemptions: [{ id: odd, reason: odd }] } };
        const files = { "a.json": state, "<img src=y>.json": "{", "config.json": config };
        const source = await open(files, ["--to", "9.0.0", "--config", "config.json"]);
        assert.deepEqual(await names(), [`shop/${odd}`]);
        await page.click("#rows button");
        for (const selector of ["tr.details", "#unused"]) assert.ok((await textOf(selector)).includes(odd), selector);
        assert.equal(await page.locator("img").count(), 0);
        assert.doesNotMatch(source, /hunter2/);
    });

    it("draws one page of rows of 5,000 stacks, and filters over all of them", async () => {
        const stacks = Array.from({ length: 5000 }, (_, at) => [`${at}.json`, stackOf("8.41.1", [subnet()], `s${at}`)]);
        await open(Object.fromEntries(stacks));
        assert.equal((await names()).length, 100);
        await page.click("#more");
        assert.equal((await names()).length, 600);
        await page.fill("#search", "s4999");
        assert.deepEqual(await names(), ["shop/s4999"]);
    });
});
