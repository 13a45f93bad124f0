export interface Pair {
    ours: number;
    baseline: number;
}

export function median(values: number[]): number {
    return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export async function millisecondsFor(work: () => Promise<unknown>): Promise<number> {
    const start = performance.now();
    await work();
    return performance.now() - start;
}

/** Medians of each figure that `measure` returns. The sides take turns to go first, so that drift hits both. */
export async function compare<Figure extends string>(
    rounds: number,
    measure: (side: keyof Pair) => Promise<Record<Figure, number>>,
): Promise<Record<Figure, Pair>> {
    const runs: Record<keyof Pair, Record<Figure, number>[]> = { ours: [], baseline: [] };
    for (let round = 0; round < rounds; round++) {
        const sides = ["ours", "baseline"] as const;
        for (const side of round % 2 === 0 ? sides : sides.toReversed()) runs[side].push(await measure(side));
    }
    const figures = Object.keys(runs.ours[0] ?? {}) as Figure[];
    const middle = (side: keyof Pair, figure: Figure): number => median(runs[side].map((run) => run[figure]));
    const pairs = figures.map((figure) => [
        figure,
        { ours: middle("ours", figure), baseline: middle("baseline", figure) },
    ]);
    return Object.fromEntries(pairs);
}
