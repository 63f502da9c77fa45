// What a canvas does for WebGL, for this package's canvas and for a DOM implementation's.
'use strict';

const {createRenderingContext} = require('./contexts');
const {failType, isObject, toUint, toFloat, toText, asInterface} = require('./idl');
const {NativeContext} = require('./native_context');
const {pictureReaders, pixelsWithAlpha} = require('./pictures');
const {allBytes} = require('./views');

/** @typedef {{width: number, height: number, dispatchEvent(event: Event): boolean}} HostCanvas */

const longestSide = 16384;
/** @type {Map<string, 1 | 2>} */
const versionsByType = new Map([['webgl', 1], ['experimental-webgl', 1], ['webgl2', 2]]);
const powerPreferences = ['default', 'low-power', 'high-performance'];

class WebGLContextEvent extends Event {
    #statusMessage;

    /**
     * @param {string} type
     * @param {WebGLContextEventInit} [options]
     */
    constructor(type, options) {
        super(type, options);
        this.#statusMessage = options?.statusMessage === undefined ? '' : toText(options.statusMessage);
    }

    get statusMessage() {
        return this.#statusMessage;
    }
}

/**
 * @param {Record<string, unknown>} options
 * @returns {Required<WebGLContextAttributes>}
 */
function toAttributes({
    alpha = true, antialias = true, depth = true, failIfMajorPerformanceCaveat = false, powerPreference = 'default',
    premultipliedAlpha = true, preserveDrawingBuffer = false, stencil = false,
}) {
    const preference = /** @type {WebGLPowerPreference} */ (toText(powerPreference));
    if (!powerPreferences.includes(preference)) failType('powerPreference', `one of ${powerPreferences.join(', ')}`);
    return {
        alpha: Boolean(alpha),
        antialias: Boolean(antialias),
        depth: Boolean(depth),
        desynchronized: false,
        failIfMajorPerformanceCaveat: Boolean(failIfMajorPerformanceCaveat),
        powerPreference: preference,
        premultipliedAlpha: Boolean(premultipliedAlpha),
        preserveDrawingBuffer: Boolean(preserveDrawingBuffer),
        stencil: Boolean(stencil),
        xrCompatible: false,
    };
}

/** @param {Record<string, unknown>} options */
function toLimits(options) {
    /** @type {Record<string, number>} */
    const limits = {};
    for (const name of ['memoryLimit', 'shaderTimeLimit', 'drawTimeLimit']) {
        if (options[name] === undefined) continue;
        limits[name] = toFloat(options[name]);
        if (!(limits[name] > 0)) throw new RangeError(`${name} is ${limits[name]}, but must be above 0`);
    }
    return limits;
}

class CanvasBinding {
    #canvas;
    /** @type {NativeContext | undefined} */
    #context;
    /** @type {object | null} */
    #gl = null;

    /** @param {HostCanvas} canvas */
    constructor(canvas) {
        this.#canvas = canvas;
        pictureReaders.set(canvas, () => this.#readPicture());
    }

    /**
     * @param {unknown} type
     * @param {unknown} [options]
     */
    getContext(type, options) {
        const version = versionsByType.get(toText(type));
        if (!version) return null;
        const given = isObject(options) ? options : {};
        if (!this.#context)
            this.#create(version, toAttributes(given), {...this.#drawingBufferSize(), ...toLimits(given)});
        return this.#context?.version === version ? this.#gl : null;
    }

    /** After the canvas's width or height has been set. As in a browser, the same size keeps the picture. */
    resize() {
        const {width, height} = this.#drawingBufferSize();
        const context = this.#context;
        if (context?.call('drawingBufferWidth') !== width || context.call('drawingBufferHeight') !== height)
            context?.call('resize', width, height);
    }

    /** What showing the canvas does to the drawing buffer. */
    composite() {
        if (this.#context && !this.#context.attributes.preserveDrawingBuffer) this.#context.call('clearDrawingBuffer');
    }

    /** RGBA, top row first, not premultiplied. */
    readImage() {
        const picture = this.#readPicture();
        const data = new Uint8ClampedArray(pixelsWithAlpha(picture, false).buffer);
        return {width: picture.width, height: picture.height, data};
    }

    /** A browser too gives a canvas that is too large a smaller drawing buffer. */
    #drawingBufferSize() {
        const {width, height} = this.#canvas;
        return {width: Math.min(toUint(width), longestSide), height: Math.min(toUint(height), longestSide)};
    }

    /**
     * @param {1 | 2} version
     * @param {Required<WebGLContextAttributes>} attributes
     * @param {{width: number, height: number}} sizeAndLimits
     */
    #create(version, attributes, sizeAndLimits) {
        if (this.#context) return;  // a getter among the options made one
        const canvas = this.#canvas;
        /** @type {import('./native_context').Host} */
        const host = {
            canvas,
            dispatch: (type, statusMessage) =>
                !canvas.dispatchEvent(new WebGLContextEvent(type, {statusMessage, cancelable: true})),
            fitDrawingBuffer: () => this.resize(),
            setSize: (width, height) => void Object.assign(canvas, {width, height}),
        };
        const context = new NativeContext(host, version, attributes, sizeAndLimits);
        if (context.index >= 0) {
            this.#context = context;
            this.#gl = createRenderingContext(context);
            return;
        }
        const message = `there is too little memory for a drawing buffer of ${canvas.width} x ${canvas.height}`;
        context.warn(message);
        host.dispatch('webglcontextcreationerror', message);
    }

    /** @returns {import('./pictures').Picture} */
    #readPicture() {
        const context = this.#context;
        const size = this.#drawingBufferSize();
        if (!context || context.isLost || size.width * size.height === 0)
            return {...size, pixels: new Uint8Array(4 * size.width * size.height), isPremultiplied: false};
        const width = context.call('drawingBufferWidth'), height = context.call('drawingBufferHeight');
        const pixels = new Uint8Array(4 * width * height);
        context.call('readDrawingBuffer', allBytes(pixels));
        const {alpha, premultipliedAlpha} = context.attributes;
        return {width, height, pixels, isPremultiplied: alpha && premultipliedAlpha};
    }
}

Object.defineProperty(asInterface(WebGLContextEvent), 'length', {value: 1});

module.exports = {CanvasBinding, WebGLContextEvent, longestSide};
