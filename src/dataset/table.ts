import type { Timeline } from "../model/facts";
import { isBefore, majorOf } from "../model/versions";
import { stateAt } from "./timeline";

/** Every path of one resource, with its timeline. */
export type History<State> = ReadonlyMap<string, Timeline<State>>;

/** What one source says about every resource, in the releases that it covers. */
export abstract class Table<State> {
    /** Oldest first. */
    abstract readonly versions: readonly string[];
    abstract resources(): string[];
    abstract history(resource: string): History<State> | undefined;
    private readonly floors = new Map<string, string | undefined>();

    /** The newest covered release at or before `version`. Every resource type asks for the same few. */
    floor(version: string): string | undefined {
        if (!this.floors.has(version)) {
            const floor = this.versions.findLast((release) => !isBefore(version, release));
            this.floors.set(version, floor);
        }
        return this.floors.get(version);
    }

    /** The oldest covered release at or after `version`, in the same major line. */
    ceiling(version: string): string | undefined {
        return this.versions.find((release) => !isBefore(release, version) && majorOf(release) === majorOf(version));
    }

    /** The covered release that is `version`, or an earlier patch of it. Patches do not take in the next minor. */
    equivalentRelease(version: string): string | undefined {
        const floor = this.floor(version);
        const minorOf = (text: string): string => text.replace(/\.\d+$/, "");
        return floor && (floor === version || (!floor.includes("-") && minorOf(floor) === minorOf(version)))
            ? floor
            : undefined;
    }

    /** The covered release to compare with for the target `version`. One that is later makes its changes only possible. */
    enclosing(version: string): string | undefined {
        return this.equivalentRelease(version) ?? this.ceiling(version) ?? this.floor(version);
    }

    state(resource: string, key: string, version: string): State | undefined {
        return stateAt(this.history(resource)?.get(key), version);
    }

    /** One resource's paths as they stand in `version`. Empty if it does not exist then. */
    at(resource: string, version: string): Map<string, State> {
        const states = new Map<string, State>();
        for (const [key, timeline] of this.history(resource) ?? []) {
            const state = stateAt(timeline, version);
            if (state) states.set(key, state);
        }
        return states;
    }
}
