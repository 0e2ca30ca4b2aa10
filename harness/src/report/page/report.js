// Connects the page: selection, filter, marks, URL fragment and keyboard.

// No test name starts with a slash.
const GALLERY_FRAGMENT = "#/gallery";

const viewer = new ImageViewer();
const storedFilter = new StoredValue("sessionStorage", "filter");
const state = {selectedEntry: null, inGallery: false, categoryFilter: null, visibleEntries: []};

function createRegionButton({x, y, width, height, note}, index) {
    return createElement("button", {onclick: () => viewer.showRegion(index)},
                         `${width}\u00d7${height} at (${x}, ${y})${note ? `: ${note}` : ""}`);
}

async function showEntryDetails(entry) {
    getElement("status").className = `badge ${entry.category}`;
    getElement("status").textContent = entry.status ?? entry.category;
    getElement("name").textContent = entry.title;
    getElement("diagnosis").textContent = entry.diagnosis;
    getElement("messages").replaceChildren(...entry.messages.map(createParagraph));
    getElement("regions").replaceChildren(...entry.regions.map(createRegionButton));
    for (const label of await viewer.showEntry(entry))
        getElement("messages").append(createParagraph(`the ${label} image cannot be decoded`));
}

// Returns the entry whose details are displayed, if any.
const getDisplayedEntry = () => state.inGallery ? null : state.selectedEntry;

// A failure is counted among the visible failures, and any other entry within its group.
function formatPosition(entry) {
    if (!entry.isVisible)
        return "hidden by the filter";
    const peers = state.visibleEntries.filter(
        other => isFailure(entry) ? isFailure(other) : other.group === entry.group);
    return `${peers.indexOf(entry) + 1} of ${peers.length}`;
}

function updateTriage() {
    const entry = getDisplayedEntry();
    const failures = entries.filter(isFailure);
    const selectMarked = mark => failures.filter(failure => getMark(failure) === mark);
    acceptCommands.selected.setEntries(entry ? [entry] : []);
    acceptCommands.intended.setEntries(selectMarked("intended"));
    acceptCommands.shown.setEntries(state.visibleEntries);
    getElement("progress").textContent =
        failures.length ? `Intended: ${selectMarked("intended").length}. ` +
                          `Bugs: ${selectMarked("bug").length}. ` +
                          `Not marked: ${selectMarked(undefined).length}.`
                        : "";
    if (entry) {
        getElement("position").textContent = formatPosition(entry);
        getElement("triage").hidden = !isFailure(entry);
        setPressedButton(getElement("marks"), getMark(entry));
    }
}

// `emptyText` is displayed if `entry` is null.
function selectEntry(entry, inGallery, emptyText = "No result matches the filter.") {
    state.selectedEntry?.row.removeAttribute("aria-current");
    Object.assign(state, {selectedEntry: entry, inGallery});
    Object.assign(getElement("empty"), {hidden: Boolean(entry), textContent: emptyText});
    getElement("gallery").hidden = !inGallery || !entry;
    getElement("list").hidden = inGallery || state.visibleEntries.length === 0;
    getElement("detail").hidden = !getDisplayedEntry();
    getElement("show-gallery").setAttribute("aria-pressed", inGallery);
    updateTriage();
    if (!getDisplayedEntry())
        return;
    entry.row.setAttribute("aria-current", true);
    entry.row.scrollIntoView({block: "nearest", container: "nearest"});
    if (entry !== viewer.entry)
        showEntryDetails(entry);
}

// The URL fragment tracks the selection, so that the URL can be shared and Back works.
function navigateToEntry(entry, inGallery, {replacesHistory = false} = {}) {
    selectEntry(entry, inGallery);
    const fragment = inGallery ? GALLERY_FRAGMENT : entry?.fragment ?? "#";
    if (replacesHistory)
        history.replaceState(null, "", fragment);
    else if (fragment !== location.hash)
        history.pushState(null, "", fragment);
}

function decodeFragment(fragment) {
    try {
        return decodeURIComponent(fragment.slice(1));
    } catch {
        return fragment.slice(1);
    }
}

function applyUrlFragment() {
    const linkName = decodeFragment(location.hash), firstEntry = state.visibleEntries[0];
    if (location.hash === GALLERY_FRAGMENT)
        selectEntry(state.selectedEntry ?? firstEntry, true);
    else if (linkName)
        selectEntry(entriesByLinkName.get(linkName), false,
                    `This report has no test named "${linkName}".`);
    else
        selectEntry(firstEntry, !entries.some(isFailure));
}

// `direction` is 1 or -1. The selection stays where it is if no visible entry satisfies `predicate`.
function moveSelection(direction, predicate = () => true) {
    const ordered = direction > 0 ? entries : entries.toReversed();
    const next = ordered.slice(ordered.indexOf(state.selectedEntry) + 1)
                     .find(entry => entry.isVisible && predicate(entry));
    navigateToEntry(next ?? state.selectedEntry, false);
}

function markEntries(candidates, mark) {
    storeMarks(candidates.filter(isFailure), mark);
    updateList();
    updateTriage();
}

const markGroup = (group, mark) => markEntries(group.entries.filter(entry => entry.isVisible), mark);

// Marks the displayed failure or its group, and then moves to the next failure without a mark.
function markAndAdvance(mark, {wholeGroup = false} = {}) {
    const entry = getDisplayedEntry();
    if (!entry || !isFailure(entry))
        return;
    if (wholeGroup)
        markGroup(entry.group, mark);
    else
        markEntries([entry], mark);
    if (mark)
        moveSelection(1, next => isFailure(next) && !getMark(next));
}

function updateVisibility() {
    const terms = getElement("filter").value.toLowerCase().split(/\s+/);
    for (const entry of entries)
        entry.isVisible = entry.category === (state.categoryFilter ?? entry.category) &&
                          terms.every(term => entry.searchText.includes(term));
    state.visibleEntries = entries.filter(entry => entry.isVisible);
    setPressedButton(getElement("counts"), state.categoryFilter);
    updateList();
}

function applyFilter() {
    storedFilter.save({text: getElement("filter").value, category: state.categoryFilter});
    updateVisibility();
    const {visibleEntries, selectedEntry, inGallery} = state;
    navigateToEntry(selectedEntry?.isVisible ? selectedEntry : visibleEntries[0], inGallery,
                    {replacesHistory: true});
}

// A category that this run does not have would hide every entry, and has no button to clear it.
function restoreFilter() {
    const {text, category} = storedFilter.load({text: "", category: null});
    getElement("filter").value = text;
    state.categoryFilter = entries.some(entry => entry.category === category) ? category : null;
    updateVisibility();
}

function setBackground(background) {
    document.body.dataset.background = background;
    setPressedButton(getElement("backgrounds"), background);
}

function cycleBackground() {
    const buttons = getElement("backgrounds");
    const pressedButton = buttons.querySelector("[aria-pressed=true]");
    setBackground((pressedButton.nextElementSibling ?? buttons.firstElementChild).value);
}

const GLOBAL_KEY_BINDINGS = {
    j: () => moveSelection(1),
    k: () => moveSelection(-1),
    b: cycleBackground,
    g: () => navigateToEntry(state.selectedEntry ?? state.visibleEntries[0], !state.inGallery),
    a: () => acceptCommands.intended.copy(),
    c: () => acceptCommands.selected.copy(),
    C: () => acceptCommands.shown.copy(),
    "/": () => getElement("filter").select(),
    "?": () => getElement("help").showModal(),
};

// In the gallery these keys keep their default behavior, which for some of them is scrolling.
const DETAIL_KEY_BINDINGS = {
    i: () => markAndAdvance("intended"),
    x: () => markAndAdvance("bug"),
    u: () => markAndAdvance(undefined),
    I: () => markAndAdvance("intended", {wholeGroup: true}),
    X: () => markAndAdvance("bug", {wholeGroup: true}),
    U: () => markAndAdvance(undefined, {wholeGroup: true}),
    ArrowDown: GLOBAL_KEY_BINDINGS.j,
    ArrowUp: GLOBAL_KEY_BINDINGS.k,
    ArrowLeft: () => viewer.moveDivider(-0.02),
    ArrowRight: () => viewer.moveDivider(0.02),
    1: () => viewer.setMode("side"),
    2: () => viewer.setMode("flip"),
    3: () => viewer.setMode("slider"),
    " ": () => viewer.flipImages(),
    "+": () => viewer.stepZoom(1),
    "=": () => viewer.stepZoom(1),
    "-": () => viewer.stepZoom(-1),
    0: () => viewer.fitImage(),
    r: () => viewer.showRegion(),
    o: () => getElement("outlines").click(),
};

// A letter is upper case exactly if Shift is held, so that Caps Lock changes no binding.
function getBindingName({key, shiftKey}) {
    return key.length > 1 ? key : shiftKey ? key.toUpperCase() : key.toLowerCase();
}

function handleKeyDown(event) {
    if (event.target === getElement("filter") && ["Escape", "Enter"].includes(event.key)) {
        event.preventDefault();
        getElement("filter").blur();
    }
    const belongsToControl = event.target.matches("#filter, select") ||
                             (event.key === " " && event.target.matches("button, [type=checkbox]"));
    if (event.ctrlKey || event.metaKey || event.altKey || getElement("help").open || belongsToControl)
        return;
    const name = getBindingName(event);
    const action = GLOBAL_KEY_BINDINGS[name] ?? (getDisplayedEntry() && DETAIL_KEY_BINDINGS[name]);
    if (action) {
        event.preventDefault();
        action();
    }
}

// A button that the pointer clicked gives up the focus, so that Space flips the images again.
function handleClick({target, detail: clickCount}) {
    if (clickCount > 0)
        target.closest("button")?.blur();
}

function showRunSummary() {
    const failureCount = entries.filter(isFailure).length;
    getElement("title").textContent = run.title;
    document.title = `${failureCount ? `${failureCount} failed` : "All passed"}: ${run.title}`;
    getElement("environment").append(...run.facts.map(createParagraph));
    for (const [category, label] of Object.entries(CATEGORY_LABELS)) {
        const count = entries.filter(entry => entry.category === category).length;
        const onclick = () => {
            state.categoryFilter = state.categoryFilter === category ? null : category;
            applyFilter();
        };
        if (count)
            getElement("counts").append(createElement(
                "button", {value: category, className: category, onclick}, `${count} ${label}`));
    }
    if (run.skippedCheckCount)
        getElement("title").after(
            createElement("span", {id: "skipped"}, `Skipped checks: ${run.skippedCheckCount}`));
}

showRunSummary();
buildList(markGroup);
setBackground("checkerboard");
restoreFilter();
applyUrlFragment();

getElement("filter").oninput = applyFilter;
getElement("backgrounds").onclick = ({target}) => target.value && setBackground(target.value);
getElement("marks").onclick = ({target: {value}}) =>
    value && markAndAdvance(value === getMark(state.selectedEntry) ? undefined : value);
getElement("previous").onclick = GLOBAL_KEY_BINDINGS.k;
getElement("next").onclick = GLOBAL_KEY_BINDINGS.j;
getElement("show-gallery").onclick = GLOBAL_KEY_BINDINGS.g;
getElement("show-help").onclick = GLOBAL_KEY_BINDINGS["?"];
addEventListener("click", handleClick);
addEventListener("keydown", handleKeyDown);
addEventListener("hashchange", applyUrlFragment);
