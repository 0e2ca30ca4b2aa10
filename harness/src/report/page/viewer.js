// Displays the images of one entry in panes that zoom and pan together.

// Color management is disabled, so that the pixel values are the ones that were compared.
async function decodeImage({label, url}) {
    const binary = atob(url.slice(url.indexOf(",") + 1));
    const bytes = new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
    const bitmap = await createImageBitmap(new Blob([bytes]), {colorSpaceConversion: "none"});
    return {label, bitmap, width: bitmap.width, height: bitmap.height};
}

const readbackContext =
    createElement("canvas", {width: 1, height: 1}).getContext("2d", {willReadFrequently: true});

// Returns the premultiplied RGBA values that the comparison uses, or null outside the image.
function readPixel(image, {x, y}) {
    if (x < 0 || y < 0 || x >= image.width || y >= image.height)
        return null;
    readbackContext.clearRect(0, 0, 1, 1);
    readbackContext.drawImage(image.bitmap, x, y, 1, 1, 0, 0, 1, 1);
    const [r, g, b, a] = readbackContext.getImageData(0, 0, 1, 1).data;
    return [...[r, g, b].map(channel => Math.round(channel * a / 255)), a];
}

class ImageViewer {
    static MIN_ZOOM = 1 / 64;
    static MAX_ZOOM = 128;
    static MIN_GRID_ZOOM = 12;

    mode = "side";
    showsActual = false; // In flip mode, the pane shows the actual image instead of the baseline.
    images = [];
    regions = [];
    panes = [];
    zoom = 1;              // The number of screen pixels per image pixel.
    center = {x: 0, y: 0}; // The image point that is displayed at the center of each pane.
    fitsPane = true;       // The zoom follows the size of the panes.
    cursor = null;         // The image pixel under the pointer.

    constructor() {
        getElement("modes").onclick = ({target}) => target.value && this.setMode(target.value);
        getElement("flip").onclick = () => this.flipImages();
        getElement("zoom-in").onclick = () => this.stepZoom(1);
        getElement("zoom-out").onclick = () => this.stepZoom(-1);
        getElement("zoom-fit").onclick = () => this.fitImage();
        getElement("baseline").onchange = () => this.updateLayout();
        getElement("slider").oninput = getElement("outlines").onchange = () => this.drawPanes();
        new ResizeObserver(() => this.updateLayout()).observe(getElement("panes"));
    }

    // The returned promise resolves to the labels of the images that could not be decoded.
    async showEntry(entry) {
        this.entry = entry;
        const outcomes = await Promise.allSettled(entry.images.map(decodeImage));
        const images = outcomes.flatMap(outcome => outcome.value ?? []);
        // Another entry may have been selected while these images were being decoded.
        const isCurrent = this.entry === entry;
        for (const image of isCurrent ? this.images : images)
            image.bitmap.close();
        if (!isCurrent)
            return [];
        Object.assign(
            this, {images, regions: entry.regions, regionIndex: -1, fitsPane: true, cursor: null});
        this.width = Math.max(1, ...images.map(image => image.width));
        this.height = Math.max(1, ...images.map(image => image.height));
        this.actual = images.find(image => image.label === "actual");
        this.baselines = images.filter(image => image !== this.actual && image.label !== "diff");
        getElement("baseline").replaceChildren(
            ...this.baselines.map(({label}) => new Option(`against ${label}`)));
        this.updateLayout();
        return entry.images.filter((_, i) => !outcomes[i].value).map(image => image.label);
    }

    // The baseline is the image that the actual image is compared with.
    get baseline() {
        return this.actual && this.baselines[getElement("baseline").selectedIndex];
    }

    // The flip and slider modes need two images.
    get effectiveMode() {
        return this.baseline ? this.mode : "side";
    }

    setMode(mode) {
        this.mode = mode;
        this.updateLayout();
    }

    flipImages() {
        this.showsActual = this.mode !== "flip" || !this.showsActual;
        this.setMode("flip");
    }

    moveDivider(offset) {
        getElement("slider").valueAsNumber += offset;
        this.setMode("slider");
    }

    // The panes form one row, unless fewer columns make the images at least 40% larger.
    chooseColumnCount(paneCount) {
        const {clientWidth, clientHeight} = getElement("panes");
        const computeScale = columnCount =>
            Math.min(clientWidth / columnCount / this.width,
                     clientHeight / Math.ceil(paneCount / columnCount) / this.height);
        let bestCount = Math.max(paneCount, 1);
        for (let columnCount = paneCount - 1; columnCount > 0; columnCount--)
            if (computeScale(columnCount) > 1.4 * computeScale(bestCount))
                bestCount = columnCount;
        return bestCount;
    }

    // Returns one array of images for each pane.
    groupImagesByPane() {
        switch (this.effectiveMode) {
        case "side":
            return this.images.map(image => [image]);
        case "flip":
            return [[this.showsActual ? this.actual : this.baseline]];
        default:
            return [[this.baseline, this.actual]];
        }
    }

    updateLayout() {
        setPressedButton(getElement("modes"), this.effectiveMode);
        getElement("toolbar").hidden = getElement("pixel-values").hidden = this.images.length === 0;
        getElement("modes").hidden = !this.baseline;
        getElement("baseline").hidden = !this.baseline || this.baselines.length < 2;
        getElement("flip").hidden = this.effectiveMode !== "flip";
        getElement("slider").hidden = this.effectiveMode !== "slider";
        getElement("outlines").parentElement.hidden = this.regions.length === 0;
        this.panes = this.groupImagesByPane().map(images => this.createPane(images));
        getElement("legend").hidden = !this.panes.some(pane => pane.images[0].label === "diff");
        getElement("panes").style.gridTemplateColumns =
            `repeat(${this.chooseColumnCount(this.panes.length)}, minmax(0, 1fr))`;
        getElement("panes").replaceChildren(...this.panes.map(pane => pane.figure));
        if (this.fitsPane)
            this.fitImage();
        else
            this.drawPanes();
    }

    createPane(images) {
        const caption =
            images.map(image => `${image.label} ${image.width}\u00d7${image.height}`).join("  |  ");
        const canvas = createElement("canvas");
        const background = createElement("div", {className: "image-background"});
        const viewport = createElement("div", {className: "viewport"}, background, canvas);
        const figure =
            createElement("figure", {}, createElement("figcaption", {}, caption), viewport);
        canvas.onpointerdown = event => this.handlePointerDown(canvas, event);
        canvas.onpointermove = event => this.handlePointerMove(canvas, event);
        canvas.onwheel = event => {
            event.preventDefault();
            this.setZoom(this.zoom * 2 ** (-event.deltaY / (event.deltaMode ? 6 : 200)),
                         this.computeImagePoint(canvas, event));
        };
        return {images, figure, canvas, background};
    }

    // Returns the position of the image's top left corner in `canvas`. The position is rounded to
    // whole pixels, so that the image stays sharp.
    computeImageOrigin(canvas) {
        return {x: Math.round(canvas.clientWidth / 2 - this.center.x * this.zoom),
                y: Math.round(canvas.clientHeight / 2 - this.center.y * this.zoom)};
    }

    computeImagePoint(canvas, {clientX, clientY}) {
        const {left, top} = canvas.getBoundingClientRect();
        const origin = this.computeImageOrigin(canvas);
        return {x: (clientX - left - origin.x) / this.zoom,
                y: (clientY - top - origin.y) / this.zoom};
    }

    handlePointerDown(canvas, event) {
        const pointerX = event.clientX - canvas.getBoundingClientRect().left;
        const dividerX = getElement("slider").value * canvas.clientWidth;
        this.dragsDivider = this.effectiveMode === "slider" && Math.abs(pointerX - dividerX) < 16;
        canvas.setPointerCapture(event.pointerId);
        this.handlePointerMove(canvas, event);
    }

    handlePointerMove(canvas, event) {
        if (event.buttons && this.dragsDivider) {
            getElement("slider").value = event.offsetX / canvas.clientWidth;
        } else if (event.buttons) {
            this.center.x -= event.movementX / this.zoom;
            this.center.y -= event.movementY / this.zoom;
            this.fitsPane = false;
        }
        const {x, y} = this.computeImagePoint(canvas, event);
        this.cursor = {x: Math.floor(x), y: Math.floor(y)};
        this.drawPanes();
    }

    fitRect({x, y, width, height}, {margin, maxZoom}) {
        const canvas = this.panes[0]?.canvas;
        if (canvas?.clientWidth) {
            const zoom = Math.min(canvas.clientWidth / (width + margin),
                                  canvas.clientHeight / (height + margin), maxZoom);
            this.zoom = zoom >= 1 ? 2 ** Math.floor(Math.log2(zoom)) : zoom;
            this.center = {x: x + width / 2, y: y + height / 2};
        }
        this.drawPanes();
    }

    fitImage() {
        this.fitsPane = true;
        this.fitRect({x: 0, y: 0, width: this.width, height: this.height}, {margin: 0, maxZoom: 8});
    }

    showRegion(index = this.regionIndex + 1) {
        if (this.regions.length === 0)
            return;
        this.regionIndex = index % this.regions.length;
        this.fitsPane = false;
        this.fitRect(this.regions[this.regionIndex], {margin: 8, maxZoom: 32});
    }

    // Moves to the next power of two in `direction`, which is 1 or -1.
    stepZoom(direction) {
        const exponent = direction * (Math.floor(direction * Math.log2(this.zoom)) + 1);
        this.setZoom(2 ** exponent);
    }

    // The image point `anchor` keeps its position on the screen.
    setZoom(requestedZoom, anchor = this.center) {
        const zoom = Math.min(Math.max(requestedZoom, ImageViewer.MIN_ZOOM), ImageViewer.MAX_ZOOM);
        const ratio = this.zoom / zoom;
        this.center = {x: anchor.x + (this.center.x - anchor.x) * ratio,
                       y: anchor.y + (this.center.y - anchor.y) * ratio};
        Object.assign(this, {zoom, fitsPane: false});
        this.drawPanes();
    }

    drawPanes() {
        getElement("zoom-fit").textContent = `${Number(this.zoom.toPrecision(3))}\u00d7`;
        getElement("pixel-values").textContent = this.formatPixelValues();
        for (const pane of this.panes)
            this.drawPane(pane);
    }

    formatPixelValues() {
        if (!this.cursor)
            return "Point at a pixel for its values. The wheel zooms, and dragging pans.";
        const fields = this.images.filter(image => image.label !== "diff").map(
            image => `${image.label} ${readPixel(image, this.cursor)?.join(" ") ?? "none"}`);
        const [baseline, actual] =
            [this.baseline, this.actual].map(image => image && readPixel(image, this.cursor));
        if (baseline && actual)
            fields.push(`difference ${actual.map((value, i) => value - baseline[i]).join(" ")}`);
        return `(${this.cursor.x}, ${this.cursor.y}), premultiplied RGBA\n${fields.join("   ")}`;
    }

    drawPane({images, canvas, background}) {
        const {clientWidth: width, clientHeight: height} = canvas;
        const origin = this.computeImageOrigin(canvas);
        Object.assign(background.style, {
            left: `${origin.x}px`,
            top: `${origin.y}px`,
            width: `${Math.floor(Math.max(...images.map(image => image.width)) * this.zoom)}px`,
            height: `${Math.floor(Math.max(...images.map(image => image.height)) * this.zoom)}px`,
        });
        canvas.width = width * devicePixelRatio;
        canvas.height = height * devicePixelRatio;
        const context = canvas.getContext("2d");
        context.scale(devicePixelRatio, devicePixelRatio);
        context.imageSmoothingEnabled = this.zoom < 1;

        // The first image is drawn to the left of the divider, and the second to its right.
        const hasDivider = images.length > 1;
        const dividerX = hasDivider ? Math.round(getElement("slider").value * width) : width;
        images.forEach((image, index) => {
            context.save();
            context.beginPath();
            context.rect(index ? dividerX : 0, 0, index ? width : dividerX, height);
            context.clip();
            context.drawImage(image.bitmap, origin.x, origin.y, image.width * this.zoom,
                              image.height * this.zoom);
            context.restore();
        });
        if (this.zoom >= ImageViewer.MIN_GRID_ZOOM)
            this.drawGrid(context, origin, {width, height});
        for (const region of getElement("outlines").checked ? this.regions : [])
            this.drawOutline(context, origin, region, 2, "#ff00c8");
        if (this.cursor && this.zoom >= 4)
            this.drawOutline(context, origin, {...this.cursor, width: 1, height: 1}, 0, "#00a2ff");
        context.fillStyle = "#00a2ff";
        context.fillRect(dividerX - 1, 0, hasDivider ? 2 : 0, height);
    }

    drawGrid(context, origin, {width, height}) {
        context.fillStyle = "#80808040";
        for (let x = origin.x % this.zoom; x < width; x += this.zoom)
            context.fillRect(Math.round(x), 0, 1, height);
        for (let y = origin.y % this.zoom; y < height; y += this.zoom)
            context.fillRect(0, Math.round(y), width, 1);
    }

    drawOutline(context, origin, {x, y, width, height}, padding, color) {
        context.strokeStyle = color;
        context.strokeRect(origin.x + x * this.zoom - padding - 0.5,
                           origin.y + y * this.zoom - padding - 0.5,
                           width * this.zoom + 2 * padding + 1,
                           height * this.zoom + 2 * padding + 1);
    }
}
