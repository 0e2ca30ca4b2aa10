// The page of one run.
const [QUADPROOF_COLOR, OTHER_COLOR, BOUND_COLOR] = [COLORS[0], COLORS[1], COLORS[6]];
const isQuadproofRow = (row) => "phase_ms" in row;
const hasAtlasCounters = (row) => isQuadproofRow(row) || row.hits + row.misses > 0;
const toMebibytes = (bytes) => (bytes ? bytes / 2 ** 20 : null);

// Each entry is [heading, explanation, function that returns the value of a row].
const COLUMNS = [
    ["p50 ms", "The median time of a frame, from the clear to the return of glFinish.", (row) => row.frame_ms.p50],
    ["p95 ms", "The time that 95% of the frames stay within.", (row) => row.frame_ms.p95],
    ["p99 ms", "The time that 99% of the frames stay within.", (row) => row.frame_ms.p99],
    ["net ms", "The median without the waits for a core. It is far below p50 if the machine was busy.", (row) => row.net_ms.p50],
    ["spread %", "The interquartile range of the frame times, divided by their median.", (row) => Math.round(100 * row.spread)],
    ["glyphs at 60 Hz", "The number of glyphs that fit in a frame of 16.7 ms.", (row) => row.glyphs_per_frame_60hz],
    ["draws", "Draw calls during the warm-up, which starts from an empty atlas.", (row) => row.draws],
    ["misses", "Atlas lookups in the warm-up that found no entry.", (row) => (hasAtlasCounters(row) ? row.misses : null)],
    ["× Belady", "The misses, divided by those of an ideal atlas of the same size. 1 is the best.", (row) => row.belady_multiple],
    ["evictions", "Atlas entries that the warm-up removed to free space.", (row) => (hasAtlasCounters(row) ? row.evictions : null)],
    ["upload MiB", "The data that the warm-up sent to GL textures.", (row) => toMebibytes(row.upload_bytes)],
    ["texture MiB", "The texture memory that GL holds after the warm-up.", (row) => toMebibytes(row.texture_bytes)],
    ["heap MiB", "The growth of the process's heap, including a software driver's memory.", (row) => toMebibytes(row.process_heap_bytes)],
];

const PHASES = {
    layout: "Shaping and line breaking.",
    rasterize: "Rasterizing glyphs.",
    pack: "Placing images in the atlas, and composing run bitmaps.",
    upload: "Updating textures.",
    submit: "Draw calls, with a software driver's vertex work and the proxy framebuffer.",
    other: "The rest of the renderer's time, mostly positioning glyphs and generating quads.",
    driver: "The clear, and the wait in glFinish.",
};

function formatRowName(row) {
    if (!isQuadproofRow(row)) return `${row.renderer} ${row.strategy}`;
    return row.strategy + (row.strategy === "auto" ? ` (${row.atlas.strategy})` : "") + (row.mode === "bitmap" ? "" : `, ${row.mode}`);
}

function createThroughputChart(rows) {
    const bars = rows.map((row) => ({ name: formatRowName(row), parts: [{ name: "glyphs per second",
        value: (row.glyphs / row.frame_ms.p50) * 1000, color: isQuadproofRow(row) ? QUADPROOF_COLOR : OTHER_COLOR }] }));
    const legend = rows.every(isQuadproofRow) ? [] : [{ name: "quadproof", color: QUADPROOF_COLOR }, { name: "other renderers", color: OTHER_COLOR }];
    return createBarChart({ title: "Throughput by strategy", caption: "At the median frame time. Longer is better.",
        bars, legend, axisName: "glyphs per second" });
}

function createPhaseChart(rows) {
    rows = rows.filter(isQuadproofRow);
    const legend = Object.keys(PHASES).map((name, i) => ({ name, color: getColor(i) }));
    const bars = rows.map((row) => ({ name: formatRowName(row),
        parts: legend.map((phase) => ({ ...phase, value: row.phase_ms[phase.name] ?? 0 })) }));
    const figure = createBarChart({ title: "Time by phase", caption: "The phases sum to the median frame. Shorter is better.",
        bars, legend, axisName: "milliseconds per frame" });
    figure?.append(createHtmlElement("details", {}, createHtmlElement("summary", {}, "All values"),
        createTable(["ms", ...Object.keys(PHASES)], rows.map((row) =>
            [formatRowName(row), ...Object.keys(PHASES).map((name) => formatNumber(row.phase_ms[name]))]))));
    return figure;
}

function createScalingChart(rows) {
    const lines = rows.filter((row) => row.scaling.length).map((row) => ({
        ...row.style, name: formatRowName(row), points: row.scaling.map((point) => [point.glyphs, point.ms]) }));
    return createLineChart({ title: "Frame time against glyph count", caption: "Milliseconds per frame. Both axes are logarithmic.",
        lines, xName: "glyphs per frame" });
}

function createAtlasTimeChart(rows, { advice }) {
    rows = rows.filter((row) => row.atlas_times?.length);
    const formatSize = ({ size, pages }) => (pages > 1 ? `${pages}×${size}` : `${size}`);
    const times = rows.flatMap((row) => row.atlas_times).sort((a, b) => a.size - b.size || a.pages - b.pages);
    const labels = [...new Set(times.map(formatSize))];
    const createPoint = (atlas, ms) => [labels.indexOf(formatSize(atlas)), ms];
    const recommended = advice?.tried.find(({ atlas }) => formatSize(atlas) === formatSize(advice.atlas));
    return createLineChart({
        title: "Frame time against atlas size",
        caption: "Net milliseconds per frame, on a logarithmic axis. " +
            (recommended ? `Recommended: ${advice.atlas.strategy} with ${advice.atlas.pages} × ${advice.atlas.size} px.` : ""),
        lines: rows.map((row) => ({ ...row.style, name: formatRowName(row), points: row.atlas_times.map((time) => createPoint(time, time.net_ms)) })),
        xName: "pages × page size in pixels",
        createXAxis: (_, from, to) => createCategoryAxis(labels, from, to),
        marker: recommended && { name: "recommended", point: createPoint(recommended.atlas, recommended.net_ms) },
    });
}

function createMissChart(rows) {
    rows = rows.filter((row) => row.sweep?.length);
    const computeRates = (row, key) => row.sweep.map((point) => [point.size, (100 * point[key]) / point.glyphs]);
    const lines = rows.map((row) => ({ ...row.style, name: formatRowName(row), points: computeRates(row, "misses") }));
    if (rows.length)
        lines.push({ name: "Belady's bound", color: BOUND_COLOR, dashes: "5 4", points: computeRates(rows[0], "fewest_misses") });
    return createLineChart({ title: "Miss rate against atlas size", caption: "Misses per 100 glyphs, from an empty atlas. Lower is better.",
        lines, xName: "size of the single atlas page, in pixels", createXAxis: (values, from, to) => createLogAxis(values, from, to, 2) });
}

function createResultTable(rows) {
    return createTable(["", ...COLUMNS.map(([heading, explanation]) => createHtmlElement("a", { href: "#columns", title: explanation }, heading))],
        rows.map((row) => [formatRowName(row), ...COLUMNS.map(([, , getValue]) => formatNumber(getValue(row)))]));
}

const formatWorkloadName = ({ name, target }) => `${name} on ${target}`;

function createSection(workload, index) {
    const isInWorkload = (row) => row.workload === workload.name && row.target === workload.target;
    const allRows = pageData.results.filter(isInWorkload),
        // A row has the same color in every line chart.
        rows = allRows.filter((row) => row.verified).map((row, i) => ({ ...row, style: getLineStyle(i) }));
    const speedups = [workload.lead, workload.lead_over_pango].filter((lead) => lead);
    const source = workload.font ? ` of ${workload.text ?? "the built-in text"}, in ${workload.font.split("/").pop()}` : "";
    const charts = [createThroughputChart, createPhaseChart, createAtlasTimeChart, createMissChart, createScalingChart];
    return createHtmlElement("section", { id: `workload-${index}` },
        createHtmlElement("h2", {}, formatWorkloadName(workload)),
        allRows.length && createParagraph(`${formatNumber(allRows[0].glyphs)} glyphs per frame${source}. `,
            speedups.map((lead) => `${lead.strategy} is ${formatNumber(lead.ratio)}× as fast as ${lead.peer}. `)),
        createHtmlElement("div", { class: "charts" }, charts.map((createChart) => createChart(rows, workload))),
        rows.length && createResultTable(rows),
        allRows.filter((row) => !row.verified).map((row) => createHtmlElement("p", { class: "failure" }, `${formatRowName(row)} is unverified: ${row.reason}`)),
        pageData.skipped.filter(isInWorkload).map((row) => createParagraph(`${formatRowName(row)} was skipped: ${row.reason}`)),
        workload.advice && [createParagraph("The fastest strategy, and its smallest atlas within 5% of the best:"),
            createHtmlElement("pre", {}, workload.advice.line)]);
}

const createDefinitions = (id, title, entries) => [createHtmlElement("h2", { id }, title),
    createHtmlElement("dl", {}, entries.map(([term, text]) => [createHtmlElement("dt", {}, term), createHtmlElement("dd", {}, text)]))];

const { environment, baseline, workloads, fields } = pageData;
showPage(
    createParagraph(`${environment.gl_renderer}, OpenGL ${environment.gl_version}; ${environment.processor}, ${environment.cores} cores`),
    createParagraph(environment.date, environment.commit && `, commit ${environment.commit}`, environment.dirty && " with changes"),
    baseline && [createParagraph(`Against ${baseline.file}: ${baseline.summary}`),
        baseline.regressions.map((text) => createHtmlElement("p", { class: "failure" }, text))],
    workloads.length > 1 && createHtmlElement("nav", {}, workloads.map((workload, i) =>
        createHtmlElement("a", { href: `#workload-${i}` }, formatWorkloadName(workload)))),
    pageData.skipped.filter((row) => !row.renderer).map((row) => createParagraph(`${row.workload} was skipped: ${row.reason}`)),
    workloads.map(createSection),
    fields.length && [createHtmlElement("h2", {}, "Distance fields"), createTable(["", "ms per glyph", "error %"], fields.map((row) =>
        [row.size ? `${row.maker} at ${row.size} px` : row.maker, formatNumber(row.glyph_ms), formatNumber(100 * row.error)]))],
    workloads.length && [createDefinitions("columns", "Columns", COLUMNS), createDefinitions("phases", "Phases", Object.entries(PHASES))]);
