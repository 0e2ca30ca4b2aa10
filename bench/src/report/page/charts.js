"use strict";
// Builds elements, tables and SVG charts. Strings reach the page only as text nodes, never as markup.
const COLORS = ["#2f6fde", "#e8842c", "#1fa187", "#c8469a", "#8a63d2", "#b5a020", "#8b95a5", "#d1493f"];
const getColor = (index) => COLORS[index % COLORS.length];
const getLineStyle = (index) => ({ color: getColor(index), dashes: index < COLORS.length ? "" : "2 3" });
// A chart has about as many units as it has pixels, so that its text stays legible on a phone.
const CHART_WIDTH = Math.min(580, Math.max(300, document.querySelector("main").clientWidth));

function populateElement(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children.flat(Infinity).filter((child) => child));
    return node;
}
const createHtmlElement = (tag, attributes, ...children) => populateElement(document.createElement(tag), attributes, children);
const createSvgElement = (tag, attributes, ...children) =>
    populateElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const createLabel = (x, y, anchor, text, className = "") => createSvgElement("text", { x, y, "text-anchor": anchor, class: className }, text);
const createGridLine = (x1, y1, x2, y2) => createSvgElement("line", { class: "grid", x1, y1, x2, y2 });

const formatNumber = (value) => (value == null ? "–" : value.toLocaleString("en", { maximumFractionDigits: 2 }));
const formatCompact = (value) => value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

function createTable(headings, rows) {
    return createHtmlElement("div", { class: "table" }, createHtmlElement("table", {},
        createHtmlElement("tr", {}, headings.map((heading) => createHtmlElement("th", {}, heading))),
        rows.map((cells) => createHtmlElement("tr", {}, cells.map((cell) => createHtmlElement("td", {}, cell))))));
}

function createFigure(title, caption, height, shapes, legend = []) {
    const keys = legend.map(({ name, color }) => createHtmlElement("span", {}, createHtmlElement("i", { style: `background:${color}` }), name));
    return createHtmlElement("figure", {},
        createHtmlElement("figcaption", {}, title, createHtmlElement("small", {}, caption)),
        createSvgElement("svg", { viewBox: `0 0 ${CHART_WIDTH} ${height}`, role: "img", "aria-label": title }, shapes),
        createHtmlElement("div", { class: "legend" }, keys));
}

// An axis is {ticks, format, project}. `project` maps a value to the range from `from` to `to`.
function createLinearAxis(values, from, to) {
    const max = values.reduce((a, b) => Math.max(a, b), 0) || 1, unit = 10 ** Math.floor(Math.log10(max / 5));
    const step = [1, 2, 5, 10].map((factor) => factor * unit).find((candidate) => max / candidate <= 5);
    const stepCount = Math.ceil(max / step);
    return {
        ticks: Array.from({ length: stepCount + 1 }, (_, i) => i * step),
        format: formatCompact,
        project: (value) => from + (value / (step * stepCount)) * (to - from),
    };
}

function createLogAxis(values, from, to, base = 10) {
    const computeExponent = (value) => Math.log(value) / Math.log(base);
    const low = Math.floor(computeExponent(Math.min(...values)) + 0.03);
    const high = Math.max(Math.ceil(computeExponent(Math.max(...values)) - 0.03), low + 1);
    return {
        ticks: Array.from({ length: high - low + 1 }, (_, i) => base ** (low + i))
            .flatMap((tick, i) => (base === 10 && high - low < 3 && low + i < high ? [tick, 2 * tick, 5 * tick] : tick)),
        format: base === 10 ? formatCompact : formatNumber,
        project: (value) => from + ((computeExponent(value) - low) / (high - low)) * (to - from),
    };
}

// The values are indices into `labels`. Labels that would overlap are omitted.
function createCategoryAxis(labels, from, to) {
    const spacing = (to - from) / Math.max(labels.length - 1, 1);
    const stride = Math.ceil((7 * Math.max(...labels.map((label) => label.length))) / spacing);
    return { ticks: [...labels.keys()].filter((i) => i % stride === 0), format: (i) => labels[i], project: (i) => from + i * spacing };
}

const createHorizontalTicks = (axis, top, bottom, name) => [
    axis.ticks.map((tick) => [createGridLine(axis.project(tick), top, axis.project(tick), bottom),
        createLabel(axis.project(tick), bottom + 18, "middle", axis.format(tick), "tick")]),
    createLabel(CHART_WIDTH / 2, bottom + 36, "middle", name, "tick")];

// A bar is {name, parts: [{name, value, color}]}. A part shows its value if it is wide enough.
function createBarChart({ title, caption, bars, legend, axisName }) {
    if (!bars.length) return null;
    const step = 24, bottom = 4 + bars.length * step;
    const left = Math.min(12 + 7 * Math.max(...bars.map((bar) => bar.name.length)), 0.4 * CHART_WIDTH);
    const totals = bars.map((bar) => bar.parts.reduce((sum, part) => sum + part.value, 0));
    const axis = createLinearAxis(totals, left, CHART_WIDTH - 44);
    const shapes = bars.map((bar, i) => {
        const y = 6 + i * step;
        let x = left;
        const parts = bar.parts.map(({ name, value, color }) => {
            const width = axis.project(value) - left;
            x += width;
            return [createSvgElement("rect", { x: x - width, y, width, height: step - 7, fill: color },
                createSvgElement("title", {}, `${name}: ${formatNumber(value)}`)),
            bar.parts.length > 1 && width > 32 && createLabel(x - width / 2, y + 13, "middle", formatCompact(value), "value")];
        });
        return [createLabel(left - 8, y + 13, "end", bar.name), parts, createLabel(x + 6, y + 13, "start", formatCompact(totals[i]))];
    });
    return createFigure(title, caption, bottom + 42, [createHorizontalTicks(axis, 0, bottom, axisName), shapes], legend);
}

// A line is {name, points: [[x, y]]}, and may have `color` and `dashes`. The optional `marker` is
// {name, point}. `createXAxis` and `createYAxis` take the values and the range of their axis.
function createLineChart({ title, caption, lines, xName, createXAxis = createLogAxis, createYAxis = createLogAxis, marker }) {
    lines = lines.map((line, i) => ({ ...getLineStyle(i), ...line,
        points: line.points.filter(([, y]) => y > 0) })).filter((line) => line.points.length);
    const points = lines.flatMap((line) => line.points);
    if (!points.length) return null;
    const [left, right, top, bottom] = [44, CHART_WIDTH - 28, 14, 230];
    const x = createXAxis(points.map((point) => point[0]), left, right);
    const y = createYAxis(points.map((point) => point[1]), bottom, top);
    const createMarker = ({ name, point: [a, b] }) => [
        createSvgElement("circle", { class: "marker", cx: x.project(a), cy: y.project(b), r: 8 }),
        createLabel(Math.min(Math.max(x.project(a), left + 16), right - 16),
            y.project(b) + (y.project(b) > bottom - 30 ? -14 : 24), "middle", name, "marker-label")];
    const shapes = [
        createHorizontalTicks(x, top, bottom, xName),
        y.ticks.map((tick) => [createGridLine(left, y.project(tick), right, y.project(tick)),
            createLabel(left - 8, y.project(tick) + 4, "end", y.format(tick), "tick")]),
        lines.map(({ name, color, dashes, points: linePoints }) => [
            createSvgElement("polyline", { points: linePoints.map(([a, b]) => `${x.project(a)},${y.project(b)}`).join(" "),
                fill: "none", stroke: color, "stroke-width": 2, "stroke-dasharray": dashes }),
            linePoints.map(([a, b]) => createSvgElement("circle", { cx: x.project(a), cy: y.project(b), r: 3, fill: color },
                createSvgElement("title", {}, `${name}: ${formatNumber(b)} at ${x.format(a)}`)))]),
        marker && createMarker(marker),
    ];
    return createFigure(title, caption, bottom + 42, shapes, lines);
}

const pageData = JSON.parse(document.getElementById("data").textContent);
const showPage = (...children) => populateElement(document.querySelector("main"), {}, children);
const createParagraph = (...children) => createHtmlElement("p", {}, children);
