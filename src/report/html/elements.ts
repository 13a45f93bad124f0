// Runs in the browser: see script.ts. These make the parts of the page that do not depend on the filter.
import type { MessageParts } from "../../../rules/wording";
import type { PageData } from "./data";

type Child = Node | string | false | undefined;

/** Strings become text nodes, so no name is ever read as markup. */
export function make(tag: string, className: string, ...children: Child[]): HTMLElement {
    const element = document.createElement(tag);
    if (className) element.className = className;
    for (const child of children) if (child) element.append(child);
    return element;
}

export function link(href: string, ...children: Child[]): HTMLElement {
    return Object.assign(make("a", "", ...children), { href, rel: "noreferrer" });
}

/** A link to another view of this page. */
export function viewLink(view: Record<string, string>, ...children: Child[]): HTMLElement {
    return link(`#${new URLSearchParams(view)}`, ...children);
}

export function plural(amount: number, noun: string): string {
    return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Our own sentences, in which backticks mark code. */
export function prose(sentence: string): Child[] {
    return sentence.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", "", part) : part));
}

export function message({ change, effect, fix, doubt }: MessageParts): HTMLElement {
    const caveat = doubt && `This is not certain, because ${doubt}.`;
    return make(
        "div",
        "",
        make("p", "", ...prose([change, effect, caveat].filter(Boolean).join(" "))),
        fix && make("p", "", make("b", "", "What to do: "), ...prose(fix)),
    );
}

export function sources(links: string[]): HTMLElement[] {
    return links.map((href, index) => link(href, links.length > 1 ? `Source ${index + 1}` : "Source"));
}

export function copyButton(label: string, text: () => string): HTMLElement {
    const button = make("button", "", `Copy ${label}`);
    button.addEventListener("click", () =>
        Promise.resolve()
            .then(() => navigator.clipboard.writeText(text()))
            .then(
                () => button.replaceChildren(`Copied ${label}`),
                () => prompt(`Copy the ${label}:`, text()),
            ),
    );
    return button;
}

/** Its body is made when it first opens, because a fleet can have hundreds of thousands of findings. */
export function folding(className: string, summary: Child[], body: () => Child[], isOpen = false): HTMLDetailsElement {
    const details = make("details", className, make("summary", "", ...summary)) as HTMLDetailsElement;
    const fill = (): void => {
        if (details.open && details.children.length === 1) details.append(make("div", "body", ...body()));
    };
    details.open = isOpen;
    details.addEventListener("toggle", fill);
    fill();
    return details;
}

/** Draws `first` items, with a button that draws more. */
export function paged<Item>(items: Item[], first: number, draw: (item: Item) => HTMLElement): HTMLElement {
    const [list, more] = [make("div", ""), make("button", "more")];
    const show = (amount: number): void => {
        const done = list.children.length;
        for (const item of items.slice(done, done + amount)) list.append(draw(item));
        const left = items.length - list.children.length;
        Object.assign(more, { hidden: left === 0, textContent: `Show more (${left} left)` });
    };
    more.addEventListener("click", () => show(Math.max(500, list.children.length)));
    show(first);
    return make("div", "", list, more);
}

/** A release's known bugs, and the nearest releases with none. `isChosen` opens a lone bug at once. */
export function aboutRelease(data: PageData, version: string, isChosen: boolean): HTMLElement[] {
    const index = data.releases.findIndex((release) => release.version === version);
    const bugs = data.releases[index]?.bugs.flatMap((at) => data.bugs[at] ?? []) ?? [];
    const nearest = {
        earlier: data.releases.slice(0, index).findLast((release) => release.bugs.length === 0),
        later: data.releases.slice(index).find((release) => release.bugs.length === 0),
    };
    const advice = Object.entries(nearest).map(([side, clean]) =>
        clean
            ? `The nearest ${side} release with no known bug is ${clean.version}.`
            : `No ${side} release here is free of known bugs.`,
    );
    const rows = bugs.map(({ id, parts, links, stacks }) => {
        const summary = [
            make("span", "what", make("code", "", id), make("small", "", ...prose(`${parts.change} ${parts.effect}`))),
            make("span", "extent", plural(stacks.length, "stack")),
        ];
        const list = (): HTMLElement =>
            paged(stacks, 20, (stack) => make("p", "item", viewLink({ q: stack, stack }, stack)));
        return folding(
            "finding",
            summary,
            () => [message(parts), list(), make("p", "foot", ...sources(links))],
            bugs.length === 1 && isChosen,
        );
    });
    const rescan =
        version === data.target || index < 0 ? "" : ` For its other findings, scan with \`--to ${version}\`.`;
    return [make("p", "", ...prose(`${bugs.length > 0 ? advice.join(" ") : ""}${rescan}`)), ...rows];
}
