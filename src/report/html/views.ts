// Runs in the browser: see script.ts. It draws the lists that the address asks for, and keeps the address in step.
import type { PageData, PageFinding, PageResource, PageSection, PageStack } from "./data";
import type * as Elements from "./elements";

export function runPage(elements: typeof Elements): void {
    const { make, viewLink, plural, prose, message, sources, copyButton, folding, paged, aboutRelease } = elements;
    const byId = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;
    const data: PageData = JSON.parse(byId("data").textContent ?? "");
    const stacksByName = new Map(data.stacks.map((stack) => [stack.name, stack]));
    const byName = new Intl.Collator("en", { numeric: true }).compare;
    let view = new URLSearchParams();

    function navigate(how: "pushState" | "replaceState", change: () => void): void {
        change();
        view.delete("to");
        history[how](null, "", `#${view.toString().replaceAll("%3A", ":").replaceAll("%40", "@")}`);
    }

    /** A fold whose state is in the address, as `parameter=key`. */
    function linkedFold(
        parameter: string,
        key: string,
        ...[className, summary, body]: Parameters<typeof folding>
    ): HTMLElement {
        const details = folding(className, summary, body, view.has(parameter, key));
        details.dataset[parameter] = key;
        details.addEventListener("toggle", () => {
            if (!details.isConnected || details.open === view.has(parameter, key)) return;
            navigate("pushState", () => (details.open ? view.append(parameter, key) : view.delete(parameter, key)));
        });
        return details;
    }

    function matches(text: string, stack: PageStack | undefined): boolean {
        const [words, status] = [view.get("q")?.toLowerCase().split(/\s+/), view.get("status")];
        if (status && stack?.status !== status) return false;
        return !words || words.every((word) => `${text} ${stack?.versions}`.toLowerCase().includes(word));
    }

    function resourcesAt(indices: number[], id: string): PageResource[] {
        return indices
            .map((index) => data.resources[index] as PageResource)
            .filter(({ stack, name, source = "" }) =>
                matches(`${id} ${stack} ${name} ${source}`, stacksByName.get(stack)),
            );
    }

    function resourcesOf({ id, wordings }: PageFinding): PageResource[] {
        return wordings.flatMap(({ resources }) => resourcesAt(resources, id));
    }

    function copyableLine(label: string, text: string): HTMLElement {
        return make(
            "p",
            "foot",
            make("code", "", text),
            copyButton(label, () => text),
        );
    }

    function resourceRow({ stack, name, urn, source }: PageResource, { id, canBeExempted }: PageFinding): HTMLElement {
        const exact = name.includes("*") || undefined;
        const exemption = JSON.stringify({ id, urn, exact, reason: "Why this is accepted" });
        const summary = [
            make("b", "", name || stack || "The config"),
            name && make("span", "", stack),
            source && make("code", "", source),
        ];
        return folding("resource", summary, () => [
            name && copyableLine("URN", urn),
            canBeExempted && copyableLine("exemption", exemption),
            stacksByName.has(stack) && make("p", "", viewLink({ q: stack, stack }, "Open the stack")),
        ]);
    }

    function findingRow(finding: PageFinding, resources: PageResource[]): HTMLElement {
        const { id, key, policy, links, wordings } = finding;
        const stacks = new Set(resources.flatMap(({ stack }) => stack || [])).size;
        const summary = [
            make("span", "what", make("code", "", id), make("small", "", ...prose(wordings[0]?.parts?.change ?? ""))),
            make(
                "span",
                "extent",
                stacks > 0 ? `${plural(resources.length, "finding")} in ${plural(stacks, "stack")}` : "1 in the config",
            ),
        ];
        const address = `#finding=${encodeURIComponent(key)}`;
        return linkedFold("finding", key, "finding", summary, () => [
            ...wordings.flatMap(({ parts, remark, resources: indices }) => {
                const own = resourcesAt(indices, id);
                const list = paged(own, 20, (resource) => resourceRow(resource, finding));
                return own.length > 0 ? [parts && message(parts), remark && make("p", "", remark), list] : [];
            }),
            make(
                "p",
                "foot",
                copyButton("link", () => new URL(address, location.href).href),
                ...sources(links),
                policy && `Policy: ${policy}`,
            ),
        ]);
    }

    /** A section with only the findings and resources that `keep` and the filter allow. */
    function narrowed(section: PageSection, keep = (_: PageResource): boolean => true) {
        const rows = section.findings
            .map((finding) => ({ finding, resources: resourcesOf(finding).filter(keep) }))
            .filter(({ resources }) => resources.length > 0);
        const total = rows.reduce((sum, { resources }) => sum + resources.length, 0);
        const summary = [make("h3", "", section.heading), make("b", "", `${total}`)];
        return { rows, summary, className: `group ${section.key} ${section.tone ?? ""}` };
    }

    function sectionFolds(sections: PageSection[]): (HTMLElement | string)[] {
        const folds = sections.flatMap((section) => {
            const { rows, summary, className } = narrowed(section);
            const isOpen = section.key !== "idle" || rows.some(({ finding }) => view.has("finding", finding.key));
            const body = (): HTMLElement[] => rows.map(({ finding, resources }) => findingRow(finding, resources));
            return rows.length > 0 ? folding(className, summary, body, isOpen) : [];
        });
        return folds.length > 0 ? folds : ["None."];
    }

    function stackRow(stack: PageStack): HTMLElement {
        const { name, status, versions, fix, review, exempted, complete } = stack;
        const counts = [fix && `${fix} to fix`, review && `${review} to review`, exempted && `${exempted} exempted`];
        if (!complete && status !== "not-fully-checked") counts.push("some checks could not run");
        const summary = [
            make("b", "", name),
            make("span", `status ${status}`, data.statuses[status]),
            make("span", "extent", versions),
            make("span", "", counts.filter(Boolean).join(", ")),
        ];
        return linkedFold("stack", name, "stack", summary, () => {
            const folds = data.sections.flatMap((section) => {
                const { rows, summary, className } = narrowed(section, (resource) => resource.stack === name);
                const body = (): HTMLElement[] =>
                    rows.flatMap(({ finding, resources }) => [
                        make("p", "", viewLink({ q: name, finding: finding.key }, make("code", "", finding.id))),
                        make("small", "", ...prose(finding.wordings[0]?.parts?.change ?? "")),
                        paged(resources, 5, (resource) => resourceRow(resource, finding)),
                    ]);
                return rows.length > 0 && !section.isProgress
                    ? folding(className, summary, body, section.key !== "idle")
                    : [];
            });
            return folds.length > 0 ? folds : ["No findings."];
        });
    }

    function drawStacks(): void {
        const sections = data.sections.filter(({ isProgress }) => !isProgress);
        const hit = new Set(
            view.get("q")
                ? sections.flatMap(({ findings }) => findings.flatMap(resourcesOf)).map(({ stack }) => stack)
                : [],
        );
        const statuses = Object.keys(data.statuses);
        const orders: Record<string, (a: PageStack, b: PageStack) => number> = {
            status: (a, b) =>
                statuses.indexOf(a.status) - statuses.indexOf(b.status) || b.fix - a.fix || b.review - a.review,
            version: (a, b) => a.age - b.age,
            exempted: (a, b) => b.exempted - a.exempted,
        };
        const order = new Map(Object.entries(orders)).get(view.get("sort") ?? "status");
        const wanted = data.stacks
            .filter((stack) => hit.has(stack.name) || matches(stack.name, stack))
            .sort((a, b) => order?.(a, b) || byName(a.name, b.name));
        const lastOpen = wanted.findLastIndex(({ name }) => view.has("stack", name));
        byId("rows").replaceChildren(paged(wanted, Math.max(100, lastOpen + 1), stackRow));
        byId("shown").textContent = `${wanted.length} of ${plural(data.stacks.length, "stack")}`;
    }

    function drawRelease(): void {
        const version = view.get("release") ?? data.target;
        for (const bar of document.querySelectorAll<HTMLElement>("[data-release]"))
            bar.classList.toggle("chosen", bar.dataset.release === version);
        byId<HTMLSelectElement>("release").value = version;
        byId("about").replaceChildren(...aboutRelease(data, version, view.has("release")));
    }

    function drawLists(): void {
        byId("findings").replaceChildren(...sectionFolds(data.sections.filter(({ isProgress }) => !isProgress)));
        byId("progress")?.replaceChildren(...sectionFolds(data.sections.filter(({ isProgress }) => isProgress)));
        byId("clear").hidden = !view.get("q") && !view.get("status");
        drawStacks();
    }

    function followAddress(): void {
        view = new URLSearchParams(location.hash.slice(1));
        for (const id of ["q", "status"]) byId<HTMLInputElement>(id).value = view.get(id) ?? "";
        byId<HTMLSelectElement>("sort").value = view.get("sort") ?? "status";
        drawLists();
        if (data.releases.length > 0) drawRelease();
        const opened = document.querySelector("[data-finding][open], [data-stack][open]");
        (document.getElementById(view.get("to") ?? "") ?? opened)?.scrollIntoView();
    }

    function choose(parameter: string, value: string): void {
        // Typing makes one entry in the history, and not one for each key.
        const how = parameter === "q" && view.has("q") && value ? "replaceState" : "pushState";
        navigate(how, () => (value ? view.set(parameter, value) : view.delete(parameter)));
        (parameter === "release" ? drawRelease : drawLists)();
    }

    for (const control of document.querySelectorAll<HTMLInputElement>("input, select"))
        control.addEventListener("input", () => choose(control.id, control.value));
    for (const bar of document.querySelectorAll<HTMLElement>("[data-release]"))
        bar.addEventListener("click", () => choose("release", bar.dataset.release ?? ""));
    byId("shown").addEventListener("click", (event) => {
        event.preventDefault();
        byId("stacks").scrollIntoView();
        byId("sort").focus();
    });
    addEventListener("popstate", followAddress);
    followAddress();
}
