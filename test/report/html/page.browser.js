// The page in a real Chromium, which must be on PATH.
const assert = require("node:assert/strict");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const axe = require("axe-core");
const { launchBrowser } = require("../../../dist/tools/browser");
const { FLOW_LOGS, folderWith, scan, scanJson, stackOf, subnet, topic, urnOf } = require("../../support/command");

const DISK_BUG = "known-bad-release:compute.Disk@9.15.0";
const TO = ["--to", "9.20.0"];
const disk = ["compute.Disk", "data", {}];
const harmless = ["compute.RegionNetworkEndpointGroup", "group", { networkEndpointType: "SERVERLESS" }];
const subnets = Array.from({ length: 30 }, (_, at) =>
    subnet(`net-${at}`, { sourcePosition: `project:///net.ts#${at + 1},1` }),
);
const FLEET = {
    "a.json": stackOf("8.41.1", [subnet("one"), subnet("accepted")], "eu-2"),
    "b.json": stackOf("8.41.1", [...subnets, disk, ["projects.Service", "api", {}], harmless], "eu-10"),
    "c.json": stackOf("9.0.0", [topic()], "us"),
    "d.json": "{",
    "config.json": { settings: { exemptions: [{ id: FLOW_LOGS, urn: "*::accepted", reason: "Retiring" }] } },
};
const ARGS = [...TO, "--config", "config.json"];
const PHONE = { width: 360, height: 740 };

describe("the HTML report", () => {
    let browser;
    let page;
    let faults;
    let fleetPage;

    function write(files, args) {
        const { stdout } = scan(files, [...args, "--format", "html"]);
        return { source: stdout, url: pathToFileURL(path.join(folderWith({ "page.html": stdout }), "page.html")).href };
    }
    async function open({ url } = fleetPage, hash = "", options = {}) {
        page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
        faults = [];
        page.on("request", (request) => request.url() === url || faults.push(request.url()));
        page.on("pageerror", (error) => faults.push(error.message));
        page.on("console", (message) => faults.push(message.text()));
        await page.goto(url + hash);
    }
    const textsOf = (selector) => page.locator(selector).allTextContents();
    const textOf = (selector) => page.locator(selector).innerText();
    const names = () => textsOf(".stack > summary > b");
    /** Opens a fold, and waits for its body. */
    async function unfold(selector) {
        await page.click(`${selector} > summary`);
        await page.waitForSelector(`${selector} > .body`);
    }
    async function copy(scope, label) {
        await page.locator(scope).getByText(`Copy ${label}`).click();
        await page.locator(scope).getByText(`Copied ${label}`).waitFor();
        return page.evaluate(() => navigator.clipboard.readText());
    }
    const FINDING = `[data-finding="${FLOW_LOGS}"]`;

    before(async () => {
        browser = await launchBrowser();
        fleetPage = write(FLEET, ARGS);
    });
    afterEach("loads nothing, and logs no error", async () => {
        await page.close();
        assert.deepEqual(faults, []);
    });
    after(() => browser?.close());

    it("gives the same counts in the headline, the tiles, the summary, the sections and the stacks", async () => {
        await open();
        assert.match(await textOf("h1"), /2 of 3 stacks need fixes, and not everything could be checked/);
        assert.deepEqual(await textsOf(".tiles a"), ["2Fixes needed", "1Ready", "1Could not be read"]);
        assert.match(await textOf("header"), /31 to fix now, 1 from known bugs in the target, 1 to decide, 1 exempted/);
        assert.deepEqual(await textsOf("#findings > :not(.idle) > summary b"), ["31", "1", "1", "1"]);
        assert.deepEqual(await textsOf(".stack > summary > :last-child"), [
            "31 to fix, 1 to review",
            "1 to fix, 1 exempted",
            "",
        ]);
        assert.match(await textOf("#unread"), /d.json: it is truncated/);
    });

    it("reaches every resource with its line, its URN, and an exemption that works", async () => {
        await open();
        await unfold(FINDING);
        await page.click(`${FINDING} .more`);
        assert.equal((await textsOf(`${FINDING} .resource`)).length, 31);
        const last = `${FINDING} .resource:has-text("net.ts:30")`;
        await unfold(last);
        assert.equal(await copy(last, "URN"), urnOf("compute.Subnetwork", "net-29", "eu-10"));
        const exemptions = [JSON.parse(await copy(last, "exemption"))];
        const { exempted } = scanJson({ ...FLEET, "config.json": { settings: { exemptions } } }, ARGS);
        assert.deepEqual(
            exempted.map(({ source }) => source.line),
            [30],
        );
        assert.equal(await copy(FINDING, "link"), `${fleetPage.url}#finding=${encodeURIComponent(FLOW_LOGS)}`);
    });

    it("lists exempted findings with their reason", async () => {
        await open();
        await unfold("#findings .exempted .finding");
        assert.match(await textOf("#findings .exempted"), /Exempted: Retiring\s+accepted\s+shop\/eu-2/);
    });

    it("keeps the filter, the order and the open finding in the address, for a reload and for Back", async () => {
        await open();
        await page.selectOption("#sort", "name");
        assert.deepEqual(await names(), ["shop/eu-2", "shop/eu-10", "shop/us"]);
        await page.fill("#q", "NET-1 8.41");
        await unfold(FINDING);
        await page.waitForURL(/finding=/);
        await page.reload();
        assert.deepEqual([await names(), await page.inputValue("#q")], [["shop/eu-10"], "NET-1 8.41"]);
        assert.equal((await textsOf(`${FINDING}[open] .resource`)).length, 11);
        await page.goBack();
        assert.equal(await page.locator(`${FINDING}[open]`).count(), 0);
        await page.goBack();
        assert.deepEqual(await names(), ["shop/eu-2", "shop/eu-10", "shop/us"]);
        await page.click("[data-status=ready]");
        assert.deepEqual([await names(), await textOf("#shown")], [["shop/us"], "1 of 3 stacks"]);
    });

    it("opens a stack with its fixes first, and folds what asks for nothing", async () => {
        await open(fleetPage, "#stack=shop/eu-10");
        const open10 = '[data-stack="shop/eu-10"]';
        assert.deepEqual(await textsOf(`${open10} .group[open] h3`), [
            "Fix now, on today's version",
            "Known bugs in the target",
            "Decide before the bump",
        ]);
        assert.deepEqual(await textsOf(`${open10} .group:not([open]) h3`), ["No action needed"]);
    });

    it("says of a release what goes wrong, where, on what source, and which releases are clean", async () => {
        await open(
            write({ "a.json": FLEET["a.json"], "b.json": stackOf(null, [disk], "unversioned") }, ["--to", "10"]),
        );
        const isBuggy = async (version) => (await page.locator(`.buggy[data-release="${version}"]`).count()) > 0;
        assert.deepEqual(await Promise.all(["9.14.0", "9.30.0", "9.32.1"].map(isBuggy)), [false, true, false]);
        await page.click('[data-release="9.30.0"]');
        await page.reload();
        assert.equal(await page.inputValue("#release"), "9.30.0");
        const about = new RegExp(`earlier .* 9.14.0.*later .* 9.32.1.*${DISK_BUG}.*What to do.*shop/unversioned`, "s");
        assert.match(await textOf("#about"), about);
        assert.match(await page.locator("#about").getByText("Source").first().getAttribute("href"), /^https:/);
    });

    it("names every resource that is fixed since an earlier report, with its line", async () => {
        const earlier = scan(FLEET, [...ARGS, "--format", "json"]).stdout;
        await open(
            write({ ...FLEET, "b.json": stackOf("8.41.1", [], "eu-10"), earlier }, [...ARGS, "--since", "earlier"]),
        );
        const fixed = `[data-finding="${FLOW_LOGS}~fixed"]`;
        await unfold(fixed);
        await page.click(`${fixed} .more`);
        assert.deepEqual(
            await textsOf(`${fixed} .resource code`),
            subnets.map((_, at) => `net.ts:${at + 1}`),
        );
    });

    it("reaches the filter in a few presses of Tab", async () => {
        await open();
        let presses = 0;
        while (presses < 10 && (await page.evaluate(() => document.activeElement.id)) !== "q") {
            await page.keyboard.press("Tab");
            presses++;
        }
        assert.ok(presses < 10);
    });

    for (const options of [{}, { colorScheme: "dark" }, { viewport: PHONE }]) {
        it(`passes axe-core and fits the screen, with ${JSON.stringify(options)}`, async () => {
            await open(fleetPage, `#finding=${FLOW_LOGS}&stack=shop/eu-2&release=9.20.0`, options);
            await unfold(`${FINDING} .resource:first-child`);
            await page.evaluate(axe.source);
            const { violations, passes } = await page.evaluate(() => window.axe.run());
            assert.deepEqual(
                violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
                [],
            );
            assert.ok(passes.length > 10);
            const overflowing = await page.$$eval("main *", (all) =>
                all
                    .filter((each) => each.getBoundingClientRect().right > innerWidth)
                    .map((each) => each.outerHTML.slice(0, 80)),
            );
            assert.deepEqual(overflowing, []);
        });
    }

    it("keeps names as text, and holds no value", async () => {
        const odd = "</script><!--<script><img src=x>&amp;\"'";
        const state = stackOf("8.41.1", [["compute.Subnetwork", odd, { enableFlowLogs: "hunter2" }]], odd);
        const config = { settings: { exemptions: [{ id: odd, reason: odd }] } };
        const written = write({ "a.json": state, "<img src=y>.json": "{", "config.json": config }, ARGS);
        await open(written);
        assert.deepEqual(await names(), [`shop/${odd}`]);
        await unfold(".stack");
        for (const selector of [".stack .body .now", "#unused"])
            assert.ok((await textOf(selector)).includes(odd), selector);
        assert.equal(await page.locator("img").count(), 0);
        assert.doesNotMatch(written.source, /hunter2/);
    });

    it("draws one page of rows of 5,000 stacks, and filters over all of them", async () => {
        const stacks = Array.from({ length: 5000 }, (_, at) => [`${at}.json`, stackOf("8.41.1", [subnet()], `s${at}`)]);
        await open(write(Object.fromEntries(stacks), TO));
        assert.equal((await names()).length, 100);
        await page.click("#rows > div > .more");
        assert.equal((await names()).length, 600);
        await page.fill("#q", "s4999");
        assert.deepEqual(await names(), ["shop/s4999"]);
    });
});
