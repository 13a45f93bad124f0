// State that a plugin's real Create writes against the fake API, with a control that the state is true to life.
import type { Fields } from "../../src/model/values";
import { HABITS, type Habits } from "./fake-api";
import type { Preview } from "./preview";
import type { Deployed, ReleasePlugin } from "./release-plugin";
import { MARKER } from "./samples";

export interface Deployment extends Deployed {
    program: Fields;
    /** The same plugin's replay of its own state: same, or an update that the upgrade is not to blame for. */
    control: Preview;
}

export const FAILED_CONTROL = "The plugin does not keep the state that it wrote itself.";

export type Deploys = Pick<ReleasePlugin, "check" | "create" | "replay">;

/** Or the reason why there is no such state. */
export async function deploy(
    plugin: Deploys,
    urn: string,
    program: Fields,
    choices: Habits[] = HABITS,
    mayRespell = true,
): Promise<Deployment | string> {
    const { inputs, failures } = await plugin.check(urn, program);
    if (failures[0]) return failures[0].reason;
    let reason = "";
    let flawed: Deployed | undefined;
    for (const habits of choices) {
        const made = await plugin.create(urn, inputs, habits);
        if ("fault" in made) {
            const respelled = mayRespell && respell(program, made.reason);
            if (respelled) return deploy(plugin, urn, respelled, choices, false);
            reason ||= made.reason;
            if (made.fault !== "error") break;
            continue;
        }
        const control = await plugin.replay(made, program);
        if (isCalm(control)) return { ...made, program, control };
        if (control.kind === "replace") flawed ??= { ...made, saved: { ...made.saved, ignoreChanges: control.paths } };
        reason = FAILED_CONTROL;
    }
    // Where the fake API gets a few inputs wrong, the others can still be tested.
    const control = flawed && (await plugin.replay(flawed, program));
    return flawed && control && isCalm(control) ? { ...flawed, program, control } : reason;
}

export const isCalm = ({ kind }: Preview): boolean => kind === "same" || kind === "update";

/** Some inputs must hold a resource's whole path, and only the Create says in which form. */
function respell(program: Fields, reason: string): Fields | undefined {
    const [, given, form] =
        /Import id "(.*?)" doesn't match any of the accepted formats: \[\^?([^ $]+)/.exec(reason) ?? [];
    if (!form) return undefined;
    const whole = form.replace(/\(\?P<.*?\)/g, MARKER).replace(/\]$/, "");
    const key = Object.keys(program).find((name) => program[name] === given) ?? "name";
    return { ...program, [key]: whole };
}
