// Stores the reviewer's marks, and builds and copies the commands that accept images.

// A mark is "intended" or "bug". It is stored under the test's name and the hash of its image, so
// it does not carry over to another image that a later run writes to the same report.
const storedMarks = new StoredValue("localStorage", "marks");
const getMarkKey = entry => `${entry.imageHash} ${entry.name}`;
const marks = new Map(storedMarks.load([]));
const getMark = entry => isFailure(entry) ? marks.get(getMarkKey(entry)) : undefined;

// `mark` is undefined to remove the marks.
function storeMarks(markedEntries, mark) {
    for (const entry of markedEntries)
        marks.set(getMarkKey(entry), mark);
    if (!storedMarks.save(entries.filter(getMark).map(entry => [getMarkKey(entry), getMark(entry)])))
        showNotice("The browser denies storage here, so a reload loses the marks.", {isError: true});
}

// `accept` selects by name, so a name is omitted if any of its results is marked as a bug.
function selectAcceptArguments(candidates) {
    const bugNames = new Set(entries.filter(entry => getMark(entry) === "bug").map(({name}) => name));
    const accepted = candidates.filter(entry => entry.acceptArgument && !bugNames.has(entry.name));
    return [...new Set(accepted.map(entry => entry.acceptArgument))];
}

// A button with the command that it copies. The command always lists its tests, because `accept`
// without names would accept every image.
class AcceptCommand {
    // `formatLabel` receives the number of tests. `emptyReason` explains why there is none.
    constructor(id, formatLabel, emptyReason) {
        const container = getElement(id);
        Object.assign(this, {
            formatLabel,
            emptyReason,
            testCount: 0,
            button: container.querySelector("button"),
            code: container.querySelector("code"),
        });
        container.hidden = !run.acceptCommand;
        this.button.onclick = () => this.copy();
    }

    setEntries(candidates) {
        const names = selectAcceptArguments(candidates);
        const separator = names.some(name => /^'?-/.test(name)) ? ["--"] : [];
        this.testCount = names.length;
        this.code.textContent =
            names.length ? [run.acceptCommand, ...separator, ...names].join(" ") : "";
        this.button.textContent = this.formatLabel(names.length);
        this.button.setAttribute("aria-disabled", names.length === 0);
    }

    // The Clipboard API is unavailable when a CI server serves the report over plain HTTP.
    copy() {
        if (this.testCount === 0) {
            showNotice(`Nothing was copied: ${this.emptyReason}. The clipboard is unchanged.`,
                       {isError: true});
            return;
        }
        getSelection().selectAllChildren(this.code);
        if (document.execCommand("copy"))
            showNotice(`Copied the command that accepts ${this.testCount} ` +
                       `${this.testCount === 1 ? "image" : "images"}.`);
        else
            showNotice("The browser denied the copy. Copy the selected command.", {isError: true});
    }
}

const acceptCommands = {
    selected: new AcceptCommand("accept-selected", () => "Copy: accept this",
                                "this result is marked as a bug, or has no image to accept"),
    intended: new AcceptCommand("accept-intended", count => `Copy: accept ${count} intended`,
                                "no image is marked as intended"),
    shown: new AcceptCommand("accept-shown", count => `Copy: accept ${count} shown`,
                             "the filter shows no image to accept"),
};
