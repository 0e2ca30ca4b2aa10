// Tests report.html with real key presses, clicks and the clipboard.
import assert from "node:assert/strict";
import fs from "node:fs";
import {test} from "node:test";
import {renderImage, ReportPage, runCommand, waitForValue, writeScene} from "./fixture.js";

const MARKUP_NAME = `z<img src=x onerror="window.injected=1"><!--<script></script>.png`;
const SHIFTED_NAMES = ["-dash.png", "it's $HOME.png", MARKUP_NAME];

// Compares DIRECTORY/old with DIRECTORY/new, and returns the output directory. Three images have
// the same shift, one has another shift, one has another color, and one is unchanged.
function createDiffReport(directory) {
    const getPaths = (side, ...names) => names.map(name => `${directory}/${side}/${name}`);
    renderImage({text: "two"}, ...getPaths("old", ...SHIFTED_NAMES, "lower.png", "same.png"),
                ...getPaths("new", "same.png"));
    renderImage({text: "two", at: [5, 20]}, ...getPaths("new", ...SHIFTED_NAMES));
    renderImage({text: "two", at: [4, 22]}, ...getPaths("new", "lower.png"));
    renderImage({text: "█", color: "#ff000080"}, ...getPaths("old", "block.png"));
    renderImage({text: "█", color: "#00ff0080"}, ...getPaths("new", "block.png"));
    runCommand(`quadproof diff ${directory}/old ${directory}/new --out ${directory}/out`, 1);
    return `${directory}/out`;
}

const sharedReport = createDiffReport("common");

test("the viewer compares two images", async context => {
    const report = await ReportPage.open(context, sharedReport);
    const [red, green] = [[255, 0, 0, 128], [0, 255, 0, 128]];
    await report.page.click('#list a[href="#block.png"]');
    await report.expectTexts("#name", "block.png");
    await report.expectTexts("figcaption", "expected 90×30", "actual 90×30", "diff 90×30");
    await report.expectTexts("#legend span", "exceeds the tolerance", "differs within it", "ignored",
                             "equal");
    await report.pressKeys("2", "r", "-", "-");
    await waitForValue(() => report.readCenterPixel(), red);
    await report.expectTexts("#legend");
    await report.pressKeys(" ");
    await waitForValue(() => report.readCenterPixel(), green);
    await report.pressKeys("3");
    await waitForValue(() => report.readCenterPixel(-6), red);
    await waitForValue(() => report.readCenterPixel(6), green);
    await report.pressKeys("ArrowRight");
    await waitForValue(() => report.readCenterPixel(6), red);
    await report.page.locator("#panes canvas").hover();
    assert.match((await report.getVisible("#pixel-values"))[0],
                 /expected 128 0 0 128 +actual 0 128 0 128 +difference -128 128 0 0$/);

    await report.pressKeys("b");
    assert.equal(await report.page.$eval(".image-background",
                                         element => getComputedStyle(element).backgroundColor),
                 "rgb(255, 255, 255)");
    await report.page.focus("#outlines");
    await report.pressKeys(" ");
    assert.deepEqual(await report.getVisible("#outlines", "checked"), [false]);
    assert.deepEqual(await report.page.evaluate(() => performance.getEntriesByType("resource")), []);
});

test("zoom steps are powers of two", async context => {
    const report = await ReportPage.open(context, sharedReport);
    await report.expectTexts("#zoom-fit", "4×");
    await report.page.locator("#panes canvas").hover();
    await report.page.mouse.wheel({deltaY: 60});
    await report.page.waitForFunction(() => document.querySelector("#zoom-fit").textContent !== "4×");
    for (const [key, zoom] of [["-", 2], ["-", 1], ["=", 2], ["=", 4], ["=", 8]]) {
        await report.pressKeys(key);
        await report.expectTexts("#zoom-fit", `${zoom}×`);
    }
});

test("the copied command accepts exactly the intended images", async context => {
    const report = await ReportPage.open(context, createDiffReport("triage"));
    await report.expectTexts("#list h3 span", "shift by (1, 0): 3", "color: 1", "shift by (0, 2): 1",
                             "passed: 1");
    await report.expectTexts("#position", "1 of 5");
    await report.pressShifted("KeyI");
    await report.expectTexts("#position", "4 of 5");
    await report.page.click("#marks [value=bug]");
    await report.expectTexts("#name", "lower.png");
    await report.setFilter("COLOR block");

    await report.page.reload();
    await report.expectTexts("#list a span", "block.png");
    await report.expectTexts("#progress", "Intended: 3. Bugs: 1. Not marked: 1.");
    await report.pressKeys("a");
    await report.expectTexts("#notice", "Copied the command that accepts 3 images.");
    runCommand(await report.readClipboard());
    const {files} = JSON.parse(runCommand("quadproof diff triage/{old,new} --json", 1));
    assert.deepEqual(files.filter(file => !file.match).map(file => file.name),
                     ["block.png", "lower.png"]);
    assert.equal(await report.page.evaluate(() => window.injected), undefined);

    // A mark belongs to the image that was reviewed.
    renderImage({text: "█", color: "#0000ff80"}, "triage/new/block.png");
    runCommand("quadproof diff triage/{old,new} --out triage/out", 1);
    await report.page.reload();
    await report.expectTexts("#progress", "Intended: 0. Bugs: 0. Not marked: 2.");
});

test("a copy never includes a hidden failure, and is always confirmed", async context => {
    const report = await ReportPage.open(context, sharedReport);
    await report.setFilter("lower");
    await report.pressShifted("KeyC");
    assert.equal(await report.readClipboard(), "quadproof accept common/out lower.png");

    // Caps Lock gives an upper-case letter without Shift.
    await report.setFilter("");
    await report.pressKeys("k", "C");
    await report.expectTexts("#notice", "Copied the command that accepts 1 image.");
    assert.equal(await report.readClipboard(), "quadproof accept common/out block.png");

    await report.pressKeys("a");
    await report.expectTexts(
        "#notice", "Nothing was copied: no image is marked as intended. The clipboard is unchanged.");
    await report.setFilter("nonexistent");
    await report.expectTexts("#empty", "No result matches the filter.");
});

test("links name a test, and Back returns to the previous one", async context => {
    const report = await ReportPage.open(context, sharedReport);
    const openLink = fragment => report.page.evaluate(hash => { location.hash = hash; }, fragment);
    const goBack = () => report.page.evaluate(() => history.back());
    await report.pressKeys("j", "j");
    await report.page.reload();
    await report.expectTexts("#name", MARKUP_NAME);
    await goBack();
    await report.expectTexts("#name", "it's $HOME.png");
    await openLink("lower.png");
    await report.expectTexts("#name", "lower.png");
    await openLink("2");
    await report.expectTexts("#empty", 'This report has no test named "2".');
    await report.expectTexts("#name");
    await goBack();
    await report.expectTexts("#name", "lower.png");
});

test("the page fits a width of 390 px", async context => {
    const report = await ReportPage.open(context, sharedReport, {width: 390, height: 844});
    await waitForValue(async () => (await report.getVisible("#panes canvas")).length, 3);
    assert.ok(Math.min(...await report.getVisible("#panes canvas", "clientHeight")) >= 150);
    assert.ok(Math.min(...await report.getVisible("#list a", "clientWidth")) >= 300);
    assert.ok((await report.getVisible("html", "scrollWidth"))[0] <= 390);
});

test("a scene without a golden by design shows its image", async context => {
    writeScene("golden/a.yaml", {text: "one"});
    writeScene("golden/b.yaml", {text: "two"}, {differs_from: "a.yaml"});
    runCommand("quadproof test --no-law --out scenes", 1);
    const report = await ReportPage.open(context, "scenes");
    await report.expectTexts("#list h3 span", "new image: 1", "passed: 1");
    await report.page.click("#counts .pass");
    await report.expectTexts("#name", "b");
    await report.expectTexts("figcaption", "actual 90×30");
});

test("a passing run opens as a gallery that loads images on demand", async context => {
    fs.mkdirSync("many");
    renderImage({text: "one"}, ...Array.from({length: 1000}, (_, i) => `many/${i + 1}.png`));
    runCommand("quadproof diff many many --out gallery");
    const report = await ReportPage.open(context, "gallery");
    assert.equal((await report.getVisible(".card")).length, 1000);
    await waitForValue(() => report.getVisible(".card:first-child img", "naturalWidth"), [90]);
    assert.ok((await report.getVisible(".card img")).length < 100);
    await report.page.$eval(".card:last-child", card => card.scrollIntoView());
    await waitForValue(() => report.getVisible(".card:last-child img", "naturalWidth"), [90]);
    await report.setFilter("777");
    await report.page.click(".card:not([hidden])");
    await report.expectTexts("#name", "777.png");
    await report.expectTexts("figcaption", "expected 90×30");
});
