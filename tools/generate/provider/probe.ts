import type { Plugin } from "./plugin";
import { type Readings, STAGES } from "./readings";
import type { ResourceSchema } from "./schema";
import { ProviderCrash } from "./session";
import { type DefaultChange, defaultChanges, keyOf, type OldResource, stateBefore, upgradeReplaces } from "./upgrades";

export interface Subject {
    provider: Plugin;
    readings: Readings;
}

/** Calls in flight. Waiting for each answer in turn would spend most of the time on switching processes. */
const WIDTH = 32;

/** Works through items side by side. A crash fails all that are under way, so those run again alone. */
export async function survivingCrashes<Item>(
    provider: Pick<Plugin, "stop">,
    items: readonly Item[],
    work: (item: Item) => Promise<void>,
    blame: (item: Item, crash: ProviderCrash) => void,
): Promise<void> {
    const crashOf = (item: Item) =>
        work(item).catch((error: unknown) => {
            if (error instanceof ProviderCrash) return error;
            throw error;
        });
    const queue = items.toReversed();
    while (queue.length > 0) {
        const suspects: Item[] = [];
        const lane = async () => {
            while (suspects.length === 0 && queue.length > 0) {
                const item = queue.pop() as Item;
                if (await crashOf(item)) suspects.push(item);
            }
        };
        await Promise.all(Array.from({ length: WIDTH }, lane));
        if (suspects.length > 0) provider.stop();
        for (const item of suspects) {
            const crash = await crashOf(item);
            if (!crash) continue;
            provider.stop();
            blame(item, crash);
        }
    }
}

/** Measures what the readings lack, for every resource or for `only`. A binary with nothing left never starts. */
export async function probe({ provider, readings }: Subject, log: (line: string) => void, only?: string[]) {
    const schemas = readings.schemas ?? readings.saveSchemas(await provider.schemas());
    const allTypes = Object.keys(schemas);
    const types = allTypes.filter((type) => only?.includes(type) ?? true);
    for (const stage of STAGES) {
        const journal = readings.journal(stage.name);
        const missing = readings.missing(stage, types);
        if (missing.length > 0) log(`${stage.name}: ${missing.length} resources`);
        await survivingCrashes(
            provider,
            missing,
            async (type) =>
                journal.add(type, {
                    facts: await stage.measure(provider, type, schemas[type] as ResourceSchema, allTypes),
                }),
            (type, { message }) => {
                log(`${stage.name}: ${type} crashed the provider: ${message}`);
                journal.add(type, { crash: message });
            },
        );
    }
}

/** Plans older state wherever a default changed, now or with a replacement earlier. Both must have been probed. */
export async function probeUpgrade(older: Subject, newer: Subject, log: (line: string) => void): Promise<void> {
    const journal = newer.readings.upgradesFrom(older.readings);
    const carried: OldResource[] = [];
    for (const [key, old] of older.readings.replacedByUpgrade.entries) {
        const now = newer.readings.of(old.change.type).facts.get(old.change.path)?.default;
        if (now === old.change.after) carried.push(old);
        // A default can leave and return.
        else if (!newer.readings.replacedByUpgrade.entries.has(key)) newer.readings.replacedByUpgrade.add(key, old);
    }
    const fresh = defaultChanges(older.readings, newer.readings).map((change) => ({ change }));
    const cases = new Map([...fresh, ...carried].map((item) => [keyOf(item.change), item]));
    const missing = [...cases].flatMap(([key, item]) => (journal.entries.has(key) ? [] : [item]));
    if (missing.length > 0) log(`upgrades: ${missing.length} defaults`);
    const sideOf = ({ provider, readings }: Subject, { type }: DefaultChange) => ({
        oracle: provider,
        schema: readings.schemas?.[type] as ResourceSchema,
    });
    const plan = async (item: OldResource | { change: DefaultChange }) => {
        const { change } = item;
        const old = "state" in item ? item : await stateBefore(change, sideOf(older, change));
        const replaces = old ? await upgradeReplaces(old, sideOf(newer, change)) : null;
        if (old && replaces) newer.readings.replacedByUpgrade.add(`${keyOf(change)} ${change.after}`, old);
        journal.add(keyOf(change), replaces);
    };
    const stop = () => {
        older.provider.stop();
        newer.provider.stop();
    };
    await survivingCrashes({ stop }, missing, plan, ({ change }) => journal.add(keyOf(change), null));
}
