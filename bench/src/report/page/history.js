// The page of --history. The sort is stable, so files without a date come first, in the given order.
const runs = pageData.history.toSorted((a, b) => a.date.localeCompare(b.date));
const runLabels = runs.map((run, i) => (run.commit ? run.commit.replace(/^([0-9a-f]{7})[0-9a-f]+$/, "$1") : `run ${i + 1}`));
const allRows = runs.flatMap((run, runIndex) => run.results.map((row) => ({ ...row, runIndex })));
// One chart must not mix two clocks, and release 0.1 recorded no net times.
const usesNetTime = allRows.every((row) => row.net_ms > 0);

const formatRowName = (row) => `${row.renderer} ${row.strategy}` + (["", "bitmap"].includes(row.mode) ? "" : `, ${row.mode}`);

function createHistoryChart([title, rows]) {
    return createLineChart({
        title,
        caption: `Median ${usesNetTime ? "net " : ""}milliseconds per frame. Lower is better.`,
        lines: [...Map.groupBy(rows, formatRowName)].map(([name, lineRows]) =>
            ({ name, points: lineRows.map((row) => [row.runIndex, usesNetTime ? row.net_ms : row.frame_ms]) })),
        xName: "commit, in order of the runs' dates",
        createXAxis: (_, from, to) => createCategoryAxis(runLabels, from, to),
        createYAxis: createLinearAxis,
    });
}

showPage(
    new Set(runs.map((run) => run.processor + run.gl_renderer)).size > 1 &&
        createHtmlElement("p", { class: "failure" }, "These runs are from different processors or drivers, so their times are not comparable."),
    createHtmlElement("div", { class: "charts" },
        [...Map.groupBy(allRows, (row) => `${row.workload} on ${row.target}`)].map(createHistoryChart)),
    createHtmlElement("h2", {}, "Runs"),
    createTable(["commit", "date", "file", "processor", "driver"],
        runs.map((run, i) => [runLabels[i], run.date, run.file, run.processor, run.gl_renderer])));
