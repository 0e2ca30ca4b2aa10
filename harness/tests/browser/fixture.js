// Starts a browser, and creates the reports that the tests open in it.
// The arguments of the test script are QUADPROOF chrome|firefox BROWSER_PATH.
import assert from "node:assert/strict";
import {spawnSync} from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import {after} from "node:test";
import {setTimeout as sleep} from "node:timers/promises";
import {pathToFileURL} from "node:url";
import {isDeepStrictEqual} from "node:util";
import puppeteer from "puppeteer-core";

const [program, browserName, executablePath] = process.argv.slice(2);
const temporaryDirectory = fs.mkdtempSync(path.join(os.tmpdir(), "quadproof-"));
process.chdir(temporaryDirectory);

// Neither browser may contact a server. Chromium's sandbox does not start as root.
const browser = await puppeteer.launch({
    browser: browserName,
    executablePath,
    timeout: 120_000,
    args: browserName === "chrome"
              ? ["--disable-gpu", "--disable-quic", "--disable-component-update",
                 ...process.getuid() === 0 ? ["--no-sandbox"] : []]
              : ["--offline"],
});
after(async () => {
    await browser.close();
    fs.rmSync(temporaryDirectory, {recursive: true});
});

// Runs a shell command with `quadproof` in PATH, and returns its standard output.
export function runCommand(command, expectedStatus = 0) {
    const env = {...process.env, PATH: `${path.dirname(program)}:${process.env.PATH}`};
    const {status, stdout, stderr} = spawnSync("bash", ["-c", command], {env, encoding: "utf8"});
    assert.equal(status, expectedStatus, `${command}\n${stdout}${stderr}`);
    return stdout;
}

export function writeScene(file, item, extraKeys = {}) {
    fs.mkdirSync(path.dirname(file), {recursive: true});
    fs.writeFileSync(file, JSON.stringify({
        size: [90, 30],
        fonts: {sans: "DejaVuSans.ttf"},
        draw: [{at: [4, 20], color: "#fff", ...item}],
        ...extraKeys,
    }));
}

// Renders one text item, and writes the image to each of `files`.
export function renderImage(item, ...files) {
    writeScene("image.yaml", item);
    runCommand("quadproof render image.yaml -o image.png --backend reference");
    for (const file of files)
        fs.cpSync("image.png", file);
}

// Polls `getValue` until it returns `expected`, because the page decodes images asynchronously.
export async function waitForValue(getValue, expected) {
    const deadline = Date.now() + 60_000;
    while (Date.now() < deadline && !isDeepStrictEqual(await getValue(), expected))
        await sleep(20);
    assert.deepEqual(await getValue(), expected);
}

// One report in a tab of its own. The test fails if the page throws an exception.
export class ReportPage {
    static async open(testContext, directory, {width = 1200, height = 800} = {}) {
        const page = await browser.newPage(), errors = [];
        page.on("pageerror", error => errors.push(error.message));
        testContext.after(async () => {
            await page.close();
            assert.deepEqual(errors, []);
        });
        await page.setViewport({width, height});
        await page.goto(pathToFileURL(`${directory}/report.html`).href);
        return Object.assign(new ReportPage(), {page});
    }

    // Returns `property` of each visible element that matches `selector`.
    getVisible(selector, property = "textContent") {
        return this.page.$$eval(
            selector,
            (elements, name) => elements.filter(element => element.checkVisibility())
                                        .map(element => element[name]),
            property);
    }

    expectTexts(selector, ...expected) {
        return waitForValue(() => this.getVisible(selector), expected);
    }

    async pressKeys(...keys) {
        for (const key of keys)
            await this.page.keyboard.press(key);
    }

    async pressShifted(key) {
        await this.page.keyboard.down("Shift");
        await this.pressKeys(key);
        await this.page.keyboard.up("Shift");
    }

    async setFilter(text) {
        await this.pressKeys("/", "Backspace");
        await this.page.keyboard.type(text);
        await this.pressKeys("Enter");
    }

    // Pastes into a temporary field, which needs no permission in either browser.
    async readClipboard() {
        const field = await this.page.evaluateHandle(
            () => document.body.appendChild(document.createElement("textarea")));
        await field.focus();
        await this.page.keyboard.down("Control");
        await this.pressKeys("v");
        await this.page.keyboard.up("Control");
        return field.evaluate(element => (element.remove(), element.value));
    }

    // Returns RGBA for a pixel near the center of the first pane.
    readCenterPixel(offsetX = 0) {
        return this.page.$eval("#panes canvas", (canvas, offset) => {
            const [x, y] = [canvas.width / 2 + offset, canvas.height / 2 + 5];
            return [...canvas.getContext("2d").getImageData(x, y, 1, 1).data];
        }, offsetX);
    }
}
