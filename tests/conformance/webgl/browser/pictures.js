// ImageData, image elements, and the part of the 2D context that moves pixels. Pages use it to show their results.
'use strict';

/** @typedef {import('jsdom').DOMWindow} Window */
/** @typedef {{width: number, height: number, data: Uint8ClampedArray}} Pixels */

/**
 * Copies as much of `from` as lands inside `to`.
 * @param {Pixels} from
 * @param {Pixels} to
 * @param {number} x
 * @param {number} y
 */
function paste(from, to, x, y) {
    const left = Math.max(x, 0), right = Math.min(x + from.width, to.width);
    for (let row = Math.max(y, 0); left < right && row < Math.min(y + from.height, to.height); ++row) {
        const start = 4 * ((row - y) * from.width + left - x);
        to.data.set(from.data.subarray(start, start + 4 * (right - left)), 4 * (row * to.width + left));
    }
}

/** @param {Window} window */
function installImageData(window) {
    window.ImageData = class ImageData {
        /** @param {any[]} values Width and height, or data, width and perhaps height. */
        constructor(...values) {
            const [data, width, height] = ArrayBuffer.isView(values[0]) ? values : [null, ...values];
            this.data = data ?? new window.Uint8ClampedArray(4 * width * height);
            this.width = width;
            this.height = height ?? this.data.length / 4 / width;
        }
    };
}

class Context2d {
    #window;
    #pixels;

    /**
     * @param {Window} window
     * @param {HTMLCanvasElement} canvas
     */
    constructor(window, canvas) {
        this.#window = window;
        this.canvas = canvas;
        this.#pixels = this.createImageData(canvas.width, canvas.height);
    }

    reset() {
        this.#pixels = this.createImageData(this.canvas.width, this.canvas.height);
    }

    /** @type {(width: number, height: number) => Pixels} */
    createImageData(width, height) {
        return new this.#window.ImageData(width, height);
    }

    /** @type {(x: number, y: number, width: number, height: number) => Pixels} */
    getImageData(x, y, width, height) {
        const result = this.createImageData(width, height);
        paste(this.#pixels, result, -x, -y);
        return result;
    }

    /** @type {(pixels: Pixels, x: number, y: number) => void} */
    putImageData(pixels, x, y) {
        paste(pixels, this.#pixels, x, y);
    }
}

/**
 * A loaded image gets the properties that make it a source of textures.
 * @param {Window} window
 * @param {import('./files').Site} site
 * @param {(file: Uint8Array) => Pixels} decode
 */
function installImages(window, site, decode) {
    /** @param {HTMLImageElement} image */
    const load = (image) => {
        const embedded = /^data:[^,]*;base64,/.exec(image.src);
        try {
            const file = embedded ? Buffer.from(image.src.slice(embedded[0].length), 'base64') : site.read(image.src);
            const pixels = decode(file ?? Buffer.alloc(0));
            const properties = {...pixels, naturalWidth: pixels.width, naturalHeight: pixels.height, complete: true};
            Object.defineProperties(image, Object.getOwnPropertyDescriptors(properties));
        } catch {
            return image.dispatchEvent(new window.Event('error'));
        }
        return image.dispatchEvent(new window.Event('load'));
    };
    afterSetting(window.HTMLImageElement.prototype, 'src', (image) => setImmediate(load, image));
}

/**
 * @template {object} T
 * @param {T} prototype
 * @param {string} name
 * @param {(object: T) => void} react
 */
function afterSetting(prototype, name, react) {
    const {set} = Object.getOwnPropertyDescriptor(prototype, name) ?? {};
    Object.defineProperty(prototype, name, {
        set(value) {
            set?.call(this, value);
            react(this);
        },
    });
}

module.exports = {Context2d, installImageData, installImages, afterSetting};
