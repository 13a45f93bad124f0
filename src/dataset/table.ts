import { remembered } from "../model/collections";
import type { Timeline } from "../model/facts";
import { serviceOf } from "../model/names";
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
    private readonly enclosings = new Map<string, string | undefined>();

    resourcesIn(service: string): string[] {
        return this.resources().filter((name) => serviceOf(name) === service);
    }

    /** The newest covered release at or before `version`. */
    floor(version: string): string | undefined {
        return remembered(this.floors, version, () => this.versions.findLast((release) => !isBefore(version, release)));
    }

    /** The oldest covered release at or after `version`, in the same major line. */
    ceiling(version: string): string | undefined {
        return this.versions.find((release) => !isBefore(release, version) && majorOf(release) === majorOf(version));
    }

    /** The covered release that is `version`, or else an earlier patch of the same minor release. */
    equivalentRelease(version: string): string | undefined {
        const floor = this.floor(version);
        const minorOf = (text: string): string => text.replace(/\.\d+$/, "");
        return floor && (floor === version || (!floor.includes("-") && minorOf(floor) === minorOf(version)))
            ? floor
            : undefined;
    }

    /** The covered release that stands in for the target `version`: the same, else the next of its line, else the last. */
    enclosing(version: string): string | undefined {
        return remembered(
            this.enclosings,
            version,
            () => this.equivalentRelease(version) ?? this.ceiling(version) ?? this.floor(version),
        );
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
