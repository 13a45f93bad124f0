// Runs in the browser. The page holds this function's own source, so it can use nothing from outside itself.
import type { PageData, StackRow } from "./stack-list";

type SortKey = "name" | "status" | "version" | "fix" | "decide" | "exempted";

export function runPage(): void {
    const PAGE = 100;
    const byId = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;
    const { stacks, statuses, groups }: PageData = JSON.parse(byId("data").textContent ?? "");
    const [search, status] = [byId<HTMLInputElement>("search"), byId<HTMLSelectElement>("status")];
    const byName = new Intl.Collator("en", { numeric: true }).compare;
    const view = { key: "status" as SortKey, direction: 1, group: -1, limit: PAGE };
    // Sorting is stable, so equal rows keep this order.
    stacks.sort((a, b) => b.fix - a.fix || byName(a.name, b.name));

    /** Strings become text nodes, so no name is ever read as markup. */
    function make(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
        const element = Object.assign(document.createElement(tag), { className });
        element.append(...children);
        return element;
    }

    function findingsOf(stack: StackRow): HTMLElement {
        const items = stack.findings.map(([group, amount, ...names]) => {
            const { id = "", kind = "" } = groups[group] ?? {};
            const more = amount > names.length ? ` and ${amount - names.length} more` : "";
            const link = Object.assign(make("a", "", make("code", "", id)), { href: `#finding-${group}` });
            link.addEventListener("click", () => byId(`finding-${group}`).setAttribute("open", ""));
            return make("li", kind, link, ` ${names.join(", ")}${more}`);
        });
        const cell = make("td", "", items.length > 0 ? make("ul", "", ...items) : "No open findings.");
        return make("tr", "details", Object.assign(cell, { colSpan: 6 }));
    }

    function rowOf(stack: StackRow): HTMLElement {
        const [key = "", label = ""] = statuses[stack.status] ?? [];
        const caveat = !stack.complete && key === "needs-fixes" ? make("small", "", " not fully checked") : "";
        const opener = Object.assign(make("button", "", stack.name), { ariaExpanded: "false" });
        const row = make(
            "tr",
            "",
            make("td", "", opener),
            make("td", "", make("span", `status ${key}`, label), caveat),
            make("td", "", stack.versions),
            ...[stack.fix, stack.decide, stack.exempted].map((amount) => make("td", amount ? "" : "zero", `${amount}`)),
        );
        opener.addEventListener("click", () => {
            const wasOpen = opener.ariaExpanded === "true";
            opener.ariaExpanded = `${!wasOpen}`;
            if (wasOpen) row.nextElementSibling?.remove();
            else row.after(findingsOf(stack));
        });
        return row;
    }

    function show(limit = PAGE): void {
        const { key, direction, group } = view;
        const words = search.value.toLowerCase().split(/\s+/);
        const isWanted = (stack: StackRow): boolean =>
            (status.value === "" || stack.status === Number(status.value)) &&
            (group < 0 || stack.findings.some(([index]) => index === group)) &&
            words.every((word) => `${stack.name} ${stack.versions}`.toLowerCase().includes(word));
        const wanted = stacks
            .filter(isWanted)
            .sort((a, b) => direction * (key === "name" ? byName(a.name, b.name) : a[key] - b[key]));
        view.limit = limit;
        byId("rows").replaceChildren(...wanted.slice(0, limit).map(rowOf));
        byId("shown").textContent = `${wanted.length} of ${stacks.length} stacks`;
        byId("more").hidden = wanted.length <= limit;
        Object.assign(byId("chosen"), { hidden: group < 0, textContent: `${groups[group]?.id} ✕` });
        for (const head of document.querySelectorAll<HTMLElement>("[data-sort]")) {
            const order = direction > 0 ? "ascending" : "descending";
            (head.parentElement as HTMLElement).ariaSort = head.dataset.sort === key ? order : null;
        }
    }

    function on(selector: string, event: string, act: (data: DOMStringMap) => void): void {
        for (const element of document.querySelectorAll<HTMLElement>(selector))
            element.addEventListener(event, () => act(element.dataset));
    }

    on("#search, #status", "input", () => show());
    on("#more", "click", () => show(view.limit + 5 * PAGE));
    on("[data-sort]", "click", ({ sort = "" }) => {
        const usual = ["fix", "decide", "exempted"].includes(sort) ? -1 : 1;
        Object.assign(view, { key: sort, direction: view.key === sort ? -view.direction : usual });
        show();
    });
    on("[data-status], [data-group], #chosen", "click", (data) => {
        [search.value, status.value, view.group] = ["", data.status ?? "", Number(data.group ?? -1)];
        show();
        byId("stacks").scrollIntoView();
    });
    on("[data-release]", "click", ({ release }) => {
        for (const cell of document.querySelectorAll<HTMLElement>("[data-release]"))
            cell.ariaPressed = `${cell.dataset.release === release}`;
        for (const note of document.querySelectorAll<HTMLElement>("[data-about]"))
            note.hidden = note.dataset.about !== release;
    });
    show();
}
