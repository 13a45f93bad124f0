export interface Pair {
    ours: number;
    baseline: number;
}

/** The round with the median ratio. A shared machine changes speed between rounds, so sides are compared within one. */
function middleRound(rounds: Pair[]): Pair {
    const byRatio = rounds.toSorted((a, b) => a.ours * b.baseline - b.ours * a.baseline);
    return byRatio[Math.floor(rounds.length / 2)] ?? { ours: Number.NaN, baseline: Number.NaN };
}

export async function millisecondsFor(work: () => Promise<unknown>): Promise<number> {
    const start = performance.now();
    await work();
    return performance.now() - start;
}

/** The middle round of each figure that `measure` returns. The sides take turns to go first, so that drift hits both. */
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
    const roundsOf = (figure: Figure): Pair[] =>
        runs.ours.map((run, round) => ({ ours: run[figure], baseline: runs.baseline[round]?.[figure] ?? Number.NaN }));
    return Object.fromEntries(figures.map((figure) => [figure, middleRound(roundsOf(figure))])) as Record<Figure, Pair>;
}
