// Builds the list of results and the gallery, and shows each entry's visibility and mark in them.

// A thumbnail is loaded when it approaches the viewport, so that a large suite opens quickly.
const thumbnailImages = new Map();
const thumbnailObserver = new IntersectionObserver(changes => {
    for (const {target} of changes.filter(change => change.isIntersecting)) {
        target.append(createElement("img", {src: thumbnailImages.get(target).url, alt: ""}));
        thumbnailObserver.unobserve(target);
    }
}, {root: getElement("gallery"), rootMargin: "400px"});

function createEntryLinks(entry) {
    const createLink = (className, tag, ...children) => createElement(
        "a", {href: entry.fragment, className}, createElement("span", {}, entry.title),
        createElement("small", {}, tag), ...children);
    const thumbnail = createElement("div");
    const status = entry.status ?? "";
    entry.row = createLink(entry.category, status === entry.groupLabel ? "" : status);
    entry.card = createLink(`card ${entry.category}`, isFailure(entry) ? entry.groupLabel : status,
                            thumbnail);
    if (entry.images.length) {
        thumbnailImages.set(thumbnail,
                            entry.images.find(({label}) => label === "actual") ?? entry.images[0]);
        thumbnailObserver.observe(thumbnail);
    }
}

// `markGroup` is called with a group and a mark when a button of its heading is clicked.
function buildList(markGroup) {
    for (const group of groups) {
        const createButton = (mark, text) => createElement(
            "button", {value: mark, title: `Mark all as ${mark}`, onclick: () => markGroup(group, mark)},
            text);
        const buttons = isFailure(group.entries[0])
                            ? [createButton("intended", "Intended"), createButton("bug", "Bug")]
                            : [];
        group.caption = createElement("span");
        group.heading = createElement("h3", {}, group.caption, ...buttons);
        getElement("list").append(group.heading);
        for (const entry of group.entries) {
            createEntryLinks(entry);
            getElement("list").append(entry.row);
            getElement("gallery").append(entry.card);
        }
    }
}

function updateList() {
    for (const group of groups) {
        const visibleCount = group.entries.filter(entry => entry.isVisible).length;
        group.heading.hidden = visibleCount === 0;
        group.caption.textContent = `${group.label}: ${visibleCount}`;
    }
    for (const entry of entries) {
        entry.row.hidden = entry.card.hidden = !entry.isVisible;
        entry.row.dataset.mark = entry.card.dataset.mark = getMark(entry) ?? "";
    }
}
