// Reads the run from the page's data blocks, and sorts its entries into groups.

// The categories are listed in display order, each with the label of its counter.
const CATEGORY_LABELS = {fail: "failed", error: "could not run", skip: "other", pass: "passed"};

const findDataBlocks = className => [...document.querySelectorAll(`script.${className}`)];
const run = JSON.parse(findDataBlocks("run")[0].textContent);
const pngBlocks = findDataBlocks("png");

const isFailure = entry => entry.category === "fail" || entry.category === "error";

// Failures with the same label can usually be decided together, so a shift includes its vector.
function formatGroupLabel({category, cause, shift, status, check, images, acceptArgument}) {
    if (category !== "fail")
        return CATEGORY_LABELS[category];
    if (cause)
        return cause === "shift" && shift ? `shift by (${shift.join(", ")})` : cause;
    const isNew = acceptArgument && !images.some(({label}) => label === "expected");
    return isNew ? "new image" : status ?? check;
}

function parseEntry(block) {
    const entry = JSON.parse(block.textContent);
    entry.images = entry.images.map(({label, png}) => ({
        label,
        get url() { return pngBlocks[png].textContent; },
    }));
    entry.groupLabel = formatGroupLabel(entry);
    entry.searchText = [entry.title, entry.category, entry.status, entry.groupLabel, entry.diagnosis,
                        ...entry.messages, ...entry.regions.map(region => region.note)]
                           .join("\n").toLowerCase();
    return entry;
}

// Groups are ordered by category, and then from the largest down.
function createGroups(entries) {
    const getRank = group => Object.keys(CATEGORY_LABELS).indexOf(group.entries[0].category);
    const groups = [...Map.groupBy(entries, entry => entry.groupLabel)].map(
        ([label, entries]) => ({label, entries}));
    for (const group of groups)
        for (const entry of group.entries)
            entry.group = group;
    return groups.sort((a, b) => getRank(a) - getRank(b) || b.entries.length - a.entries.length);
}

// An entry's link is its title, so that the link stays valid when tests are added. Titles repeat
// only where runs were merged, and a repeated one gets a number.
function indexByLinkName(entries) {
    const index = new Map();
    for (const entry of entries) {
        let linkName = entry.title;
        for (let number = 2; index.has(linkName); number++)
            linkName = `${entry.title} (${number})`;
        entry.fragment = `#${encodeURIComponent(linkName).replaceAll("%2F", "/")}`;
        index.set(linkName, entry);
    }
    return index;
}

const groups = createGroups(findDataBlocks("entry").map(parseEntry));
const entries = groups.flatMap(group => group.entries);
const entriesByLinkName = indexByLinkName(entries);
