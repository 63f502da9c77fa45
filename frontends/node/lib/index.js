// The package's exports, which ../types declares. docs/node.md is the manual.
'use strict';

const {Canvas} = require('./canvas');
const {CanvasBinding, longestSide} = require('./canvas_binding');
const {interfaces, installGlobals} = require('./globals');
const {isObject, toInt} = require('./idl');
const {decodeImage} = require('./images');

/**
 * The function of the npm package `gl`, with its defaults: WebGL 1, no antialiasing, and null for a bad size.
 * @param {unknown} width
 * @param {unknown} height
 * @param {unknown} [options]
 */
function createContext(width, height, options) {
    const size = [toInt(width), toInt(height)];
    if (!size.every((side) => side > 0 && side <= longestSide)) {
        console.warn(`WebGL: the size is ${size.join(' x ')}, but each side must be 1 to ${longestSide}`);
        return null;
    }
    const {createWebGL2Context = false, antialias = false, ...attributes} = isObject(options) ? options : {};
    const canvas = new Canvas(size[0], size[1]);
    const gl = canvas.getContext(createWebGL2Context ? 'webgl2' : 'webgl', {antialias, ...attributes});
    // That package's contexts have no canvas, so its users assign one of their own.
    return gl && Object.defineProperty(gl, 'canvas', {value: canvas, writable: true, configurable: true});
}

/** @type {(width?: unknown, height?: unknown) => Canvas} */
const createCanvas = (width = 300, height = 150) => new Canvas(width, height);

module.exports = Object.assign(
    createContext, interfaces, {createContext, createCanvas, decodeImage, installGlobals, CanvasBinding, interfaces});
