import type { PolicyName } from "../../model/policies";
import type { Settings } from "../../verdict/settings";

export interface ScanConfig {
    settings: Settings;
    failOn: PolicyName[];
    /** Their findings are counted, and not listed. */
    disabled: PolicyName[];
}
