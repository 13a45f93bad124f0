// The saved resources behind a call, in the stacks that `--state` gave.
import { groupBy, heaviestBy } from "../../model/collections";
import { type Finding, weightOf } from "../../model/finding";
import { resourceNameOf } from "../../model/names";
import { shortName } from "../../model/urns";
import type { SavedResource, Stack, Use } from "../../model/use";
import type { Fields } from "../../model/values";
import { compareVersions } from "../../model/versions";
import type { StackConfig } from "../projects/stack-config";
import type { Context } from "./context";

export class SavedState {
    private byType: Map<string | undefined, SavedResource[]> | undefined;

    /** `missing` are the project's stacks that have a config file and no state here. */
    constructor(
        readonly stacks: Stack[],
        readonly missing: string[],
    ) {}

    get oldestVersion(): string | undefined {
        const versions = this.stacks.flatMap(({ resources }) => resources.flatMap(({ version }) => version ?? []));
        return [...new Set(versions)].sort(compareVersions)[0];
    }

    /** A call whose name is not a constant could have made any resource of its type. */
    resourcesFor(type: string, name: string | undefined): SavedResource[] {
        this.byType ??= groupBy(
            this.stacks.flatMap(({ resources }) => resources),
            (each) => resourceNameOf(each.type),
        );
        return (this.byType.get(type) ?? []).filter(({ urn }) => name === undefined || shortName(urn) === name);
    }
}

export function savedStateOf(project: string, all: Stack[], configs: StackConfig[]): SavedState {
    const stacks = all.filter(({ name }) => name?.startsWith(`${project}/`));
    const named = configs.flatMap(({ stack }) => stack ?? []);
    return new SavedState(
        stacks,
        named.filter((stack) => !stacks.some(({ name }) => name === `${project}/${stack}`)),
    );
}

/** A finding stands if any saved resource, or any stack's config, leaves it standing. It is certain if any confirms it. */
export function checkAgainst(
    saved: SavedResource[],
    type: string,
    inputs: Fields,
    isRead: boolean,
    context: Context,
): readonly Finding[] {
    const { analyzer, version, deployedVersion, providerConfigs } = context;
    const check = (state: Partial<Use>): readonly Finding[] =>
        analyzer.check({ type, version, deployedVersion, defaultsKnown: true, isRead, inputs, ...state });
    const states: Partial<Use>[] =
        saved.length > 0
            ? saved.map(({ inputs: savedInputs, outputs, providerConfig, neighbours, ignoreChanges }) => ({
                  savedInputs,
                  outputs,
                  providerConfig,
                  neighbours,
                  ignoreChanges,
              }))
            : providerConfigs.map((providerConfig) => ({ providerConfig }));
    if (states.length <= 1) return check(states[0] ?? {});
    return heaviestBy(states.flatMap(check), ({ id }) => id, weightOf);
}
