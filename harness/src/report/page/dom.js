// DOM and storage helpers. html.c concatenates the scripts of this directory into one module, in
// the order dom, viewer, entries, triage, list, report. Each uses only those before it.

const getElement = id => document.getElementById(id);

// String children become text nodes, so user-supplied text is never parsed as markup.
function createElement(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

const createParagraph = text => createElement("p", {}, text);

function setPressedButton(group, value) {
    for (const button of group.children)
        button.setAttribute("aria-pressed", button.value === value);
}

const NOTICE_DURATION_MS = 5000;
let noticeTimer;

function showNotice(text, {isError = false} = {}) {
    const notice = getElement("notice");
    Object.assign(notice, {textContent: text, className: isError ? "fail" : "pass"});
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_DURATION_MS);
}

// A JSON value that belongs to this report's URL. `storageName` is "localStorage" or
// "sessionStorage". A sandboxed page has neither, and then starts from the default on each load.
class StoredValue {
    constructor(storageName, name) {
        Object.assign(this, {storageName, key: `quadproof ${name} ${location.pathname}`});
    }

    load(defaultValue) {
        try {
            return JSON.parse(window[this.storageName].getItem(this.key)) ?? defaultValue;
        } catch {
            return defaultValue;
        }
    }

    // Returns whether the value was stored.
    save(value) {
        try {
            window[this.storageName].setItem(this.key, JSON.stringify(value));
            return true;
        } catch {
            return false;
        }
    }
}
