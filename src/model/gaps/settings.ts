export interface SettingsGaps {
    "library-mismatch": unknown;
    "settings-disabled": unknown;
    /** `target` is missing if the pack did not look ahead. */
    "settings-invalid": { faults: string[]; target: string | undefined };
    "variable-unused": { target: string };
    "exemption-expired": { index: number; id: string | undefined; expires: string };
    "exemption-invalid": { index: number; id: string | undefined; problem: string };
}
