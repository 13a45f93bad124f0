// Decides whether a resource is being bumped or only looks ahead to the target, and checks it for that.
import { findingFor, isReplacement } from "../../rules/classify";
import { gapFinding } from "../../rules/gaps";
import type { Dataset } from "../dataset/dataset";
import { Analyzer } from "../engine/analyzer";
import { hadOldDefault, possibleWriters } from "../engine/saved-defaults";
import { endOfLineBefore, unmeasuredReleases } from "../engine/starting-point";
import type { Finding } from "../model/finding";
import type { Gap } from "../model/gap";
import type { StateFault } from "../model/gaps/versions";
import { PROVIDER_TOKEN } from "../model/names";
import { BLOCKING } from "../model/policies";
import type { SavedResource, Use } from "../model/use";
import { isEmpty, isFields, keysOf } from "../model/values";
import { compareVersions, isBefore, type Versions } from "../model/versions";
import { DeployedStack } from "../state/deployed-stack";
import type { Settings } from "../verdict/settings";

/** A resource as the engine sends it. */
export interface Previewed {
    use: Use;
    urn: string;
    aliases: readonly string[];
}

/** A step that this deploy takes, or may take, and the findings about it. */
export interface Bump {
    versions: Versions;
    findings: readonly Finding[];
    saved?: SavedResource | undefined;
}

export interface Checked {
    findings: readonly Finding[];
    bump?: Bump;
}

export class Guard {
    private readonly analyzer: Analyzer;

    constructor(
        private readonly dataset: Dataset,
        private readonly settings: Settings,
    ) {
        this.analyzer = new Analyzer(dataset, settings);
    }

    /** `state` is undefined where none is to be read. */
    check({ use, urn, aliases }: Previewed, state: DeployedStack | StateFault | undefined): Checked {
        const saved = state instanceof DeployedStack ? state.find(use, urn, aliases) : undefined;
        if (cameWithoutInputs(use, saved)) return { findings: [] };
        if (!state) return { findings: this.lookAhead(use) };
        if (!(state instanceof DeployedStack)) return this.assumeBump(use, { kind: "state-unreadable", ...state });
        return saved ? this.checkDeployed(use, saved, state) : this.checkNew(use, state);
    }

    /** In a stack with no state at all, `fromVersion` stands in for the deployed release. */
    private checkNew(use: Use, state: DeployedStack): Checked {
        const from = state.resources.length === 0 && this.settings.fromVersion;
        if (!from) return { findings: this.lookAhead({ ...use, deployedVersion: use.version, isNew: true }) };
        const to = use.version;
        const isBump = !this.settings.looksAhead && to && isBefore(from, to);
        return isBump ? this.bump(use, { from, to }) : { findings: this.lookAhead(use) };
    }

    private checkDeployed(use: Use, saved: SavedResource, state: DeployedStack): Checked {
        const { inputs: savedInputs, outputs, replaceOnChanges, neighbours, version: deployed } = saved;
        const known: Use = { ...use, savedInputs, outputs, replaceOnChanges, neighbours };
        const from = deployed ?? this.settings.fromVersion;
        if (!use.version) {
            const unseen =
                from || !this.settings.looksAhead ? [gapFinding({ kind: "version-unknown", end: "to" })] : [];
            return { findings: [...unseen, ...this.lookAhead({ ...known, deployedVersion: from })] };
        }
        if (!from) return this.assumeBump(known, { kind: "version-unknown", end: "from" }, saved);
        if (isBefore(from, use.version)) return this.bump(known, { from, to: use.version }, saved);
        if (deployed && isBefore(use.version, deployed))
            return { findings: [gapFinding({ kind: "downgrade", version: deployed, target: use.version })] };
        const resumed = this.resumeBump(known, use.version, saved, state);
        return resumed ?? { findings: this.lookAhead({ ...known, deployedVersion: use.version }) };
    }

    private bump(use: Use, versions: Versions, saved?: SavedResource): Required<Checked> {
        const findings = this.analyzer.check({ ...use, deployedVersion: versions.from, isBump: true });
        return { findings: [], bump: { versions, findings, saved } };
    }

    /**
     * Saved state can rule a finding out, but it blocks nothing before the bump. It describes the resource as it was,
     * so it would also block the deploy that makes the fix.
     */
    private lookAhead(use: Use): readonly Finding[] {
        const { looksAhead, target } = this.settings;
        if (!looksAhead) return [];
        const findings = this.analyzer.check(use);
        const gaps = use.version
            ? unmeasuredReleases(this.dataset, { from: use.version, to: target }).map(gapFinding)
            : [];
        if (!use.neighbours || !findings.some(({ policy }) => BLOCKING.includes(policy))) return [...gaps, ...findings];
        const byInputs = this.analyzer.check({ ...use, ...NO_STATE });
        const policyByInputs = ({ id }: Finding): Finding["policy"] =>
            byInputs.find((other) => other.id === id)?.policy ?? "behavior-change";
        return [
            ...gaps,
            ...findings.map((one) => (BLOCKING.includes(one.policy) ? { ...one, policy: policyByInputs(one) } : one)),
        ];
    }

    /** The deployed version is not known, so any replacement that a bump to the program's version could bring blocks. */
    private assumeBump(use: Use, cause: Gap, saved?: SavedResource): Checked {
        const findings = [gapFinding(cause), ...this.lookAhead(use)];
        const to = use.version;
        const from = to && (this.settings.fromVersion ?? endOfLineBefore(this.dataset.sdk, to));
        if (!from || !isBefore(from, to)) return { findings };
        const harms = this.bump(use, { from, to }).bump.findings.flatMap((finding): Finding | [] => {
            if (finding.type === "gap") return finding.policy === "coverage" && finding.loss === "none" ? [] : finding;
            const replaces = isReplacement(finding.change) && finding.action !== "none";
            if (!replaces && finding.policy !== "breaking-change") return [];
            const doubt = finding.doubt ?? { kind: "version-guessed" };
            return findingFor({ ...finding, doubt }, { isBump: true, strict: replaces || this.settings.strict });
        });
        // Where both checks have a finding, only a replacement says more than the look-ahead does.
        const isIn = (others: Finding[], { id }: Finding): boolean => others.some((other) => other.id === id);
        const kept = harms.filter((harm) => harm.policy === "replacement-risk" || !isIn(findings, harm));
        return {
            findings: findings.filter((finding) => !isIn(kept, finding)),
            bump: { versions: { from, to }, findings: kept, saved },
        };
    }

    /**
     * A deploy updates an explicit provider in state before it reaches that provider's resources. If it stops there,
     * they look bumped already, and state no longer says which release wrote them.
     */
    private resumeBump(use: Use, to: string, saved: SavedResource, state: DeployedStack): Checked | undefined {
        if (!state.hasNewerProvider(saved)) return undefined;
        const writers = possibleWriters(this.dataset, use, to);
        if (writers.length === 0 && state.hasFinishedSince(saved)) return undefined;
        const likely = this.settings.fromVersion ?? state.versionBefore(to) ?? endOfLineBefore(this.dataset.sdk, to);
        const [from = likely] = [likely, ...writers].sort(compareVersions);
        if (!isBefore(from, to)) return undefined;
        const { bump } = this.bump(use, { from, to }, saved);
        return {
            findings: [gapFinding({ kind: "bump-unfinished", version: to })],
            bump: { ...bump, findings: bump.findings.filter((finding) => hadOldDefault(finding, saved.inputs)) },
        };
    }
}

const NO_STATE = { savedInputs: undefined, outputs: undefined, neighbours: undefined, replaceOnChanges: undefined };

/**
 * The engine sends no inputs, not even `__defaults`, for a resource that `--target` leaves out and that is not deployed
 * yet, or that the provider has just refused. Without `remediate`, a deployed one that sets nothing looks the same.
 */
function cameWithoutInputs(use: Use, saved: SavedResource | undefined): boolean {
    if (use.isRead || use.type === PROVIDER_TOKEN || !isEmpty(use.inputs)) return false;
    return !saved || (isFields(saved.inputs) && keysOf(saved.inputs).length > 0);
}
