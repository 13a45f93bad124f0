import type { DataGaps } from "./gaps/data";
import type { PluginGaps } from "./gaps/plugin";
import type { SettingsGaps } from "./gaps/settings";
import type { SourceGaps } from "./gaps/source";
import type { VersionGaps } from "./gaps/versions";

/** What each kind of gap knows. None of it comes from a resource's inputs. */
type DetailsByKind = VersionGaps & SettingsGaps & DataGaps & SourceGaps & PluginGaps;

export type GapKind = keyof DetailsByKind;
export type GapOf<Kind extends GapKind> = { [One in Kind]: { kind: One } & DetailsByKind[One] }[Kind];
/** Something that could not be checked, or a setting that did not do what it says. */
export type Gap = GapOf<GapKind>;
