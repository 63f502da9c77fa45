// Times uploads and image operations from JavaScript, beside the same ones on llvmpipe and LaneGL from C.
//     node operations.mjs PATH_OF_frame_bench
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';

import {createContext} from 'lanegl';

import {median} from './median.mjs';

const gl = createContext(1, 1, {createWebGL2Context: true}) ?? assert.fail('there is no context');
const runLength = 256, millisecondsEach = 300;

/** @param {number} length */
const noise = (length) => new Uint8Array(length).map((_, i) => i * 7919 >> 3);

/** @type {(width: number, height: number, levels?: number) => WebGLFramebuffer} */
function bindNewTarget(width, height, levels = 1) {
    const texture = gl.createTexture(), framebuffer = gl.createFramebuffer();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, levels, gl.RGBA8, width, height);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, noise(4 * width * height));
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return framebuffer;
}

/** @typedef {(number: number) => void} Operation */

/** @type {(size: number) => Operation} */
function newBuffers(size) {
    const bytes = noise(size);
    let buffer = gl.createBuffer();
    return () => {
        gl.deleteBuffer(buffer);
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer = gl.createBuffer());
        gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STATIC_DRAW);
    };
}

/** @type {(size: number, parts: number) => Operation} */
function bufferParts(size, parts) {
    const floats = new Float32Array(noise(size * parts).buffer), length = size / floats.BYTES_PER_ELEMENT;
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, size * parts, gl.STATIC_DRAW);
    return (part) => gl.bufferSubData(gl.ARRAY_BUFFER, part * size, floats, part * length, length);
}

/** @type {(side: number) => Operation} */
function newTextures(side) {
    const texels = noise(4 * side * side);
    let texture = gl.createTexture();
    return () => {
        gl.deleteTexture(texture);
        gl.bindTexture(gl.TEXTURE_2D, texture = gl.createTexture());
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    };
}

/**
 * Parts that cover a target with as many rows of them as columns.
 * @type {(call: 'texSubImage2D' | 'readPixels', width: number, height: number, columns: number) => Operation}
 */
function transfers(call, width, height, columns) {
    bindNewTarget(width * columns, height * columns);
    const pixels = noise(4 * width * height);
    return (part) => {
        const x = part % columns * width, y = Math.floor(part / columns) * height;
        if (call === 'readPixels') gl.readPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        else gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    };
}

/** @type {(side: number) => Operation} */
function mipmaps(side) {
    bindNewTarget(side, side, Math.log2(side) + 1);
    return () => gl.generateMipmap(gl.TEXTURE_2D);
}

/** @type {(width: number, height: number) => Operation} */
function blits(width, height) {
    const source = bindNewTarget(width, height);
    bindNewTarget(width, height);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
    return () => gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
}

/** @type {(side: number) => Operation} */
function clears(side) {
    bindNewTarget(side, side);
    gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH24_STENCIL8, side, side);
    const depth = gl.getParameter(gl.RENDERBUFFER_BINDING);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, depth);
    let count = 0;
    return () => {
        gl.clearColor(++count % 7 / 8, 0.5, 0.25, 1);
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    };
}

/**
 * By their names in frame_bench: how many make a step, and what prepares them.
 * @type {Record<string, [number, () => Operation]>}
 */
const operations = {
    'upload/buffer_medium': [1, () => newBuffers(1 << 20)],
    'upload/buffer_small': [runLength, () => newBuffers(4096)],
    'upload/buffer_rewrite': [1, () => bufferParts(8 << 20, 1)],
    'upload/buffer_parts': [runLength, () => bufferParts(256, runLength)],
    'upload/rgba8_large': [1, () => newTextures(2048)],
    'upload/rgba8_medium': [1, () => newTextures(512)],
    'upload/rgba8_small': [runLength, () => newTextures(32)],
    'upload/texture_rewrite': [1, () => transfers('texSubImage2D', 1920, 1080, 1)],
    'upload/texture_parts': [runLength, () => transfers('texSubImage2D', 32, 32, 16)],
    'image/mipmaps_large': [1, () => mipmaps(2048)],
    'image/mipmaps_small': [runLength, () => mipmaps(32)],
    'image/read_large': [1, () => transfers('readPixels', 1920, 1080, 1)],
    'image/read_medium': [1, () => transfers('readPixels', 256, 256, 1)],
    'image/read_pixels': [runLength, () => transfers('readPixels', 1, 1, 16)],
    'image/clear_medium': [1, () => clears(256)],
    'image/blit_large': [1, () => blits(1920, 1080)],
};

/** @type {(count: number, operate: Operation) => number} */
function millisecondsOf(count, operate) {
    const times = [];
    for (const end = performance.now() + millisecondsEach; performance.now() < end;) {
        const start = performance.now();
        for (let number = 0; number < count; ++number) operate(number);
        gl.finish();
        times.push(performance.now() - start);
    }
    assert.equal(gl.getError(), gl.NO_ERROR);
    return median(times);
}

/** @param {string} name */
function rowFromC(name) {
    const table = execFileSync(process.argv[2], [`--benchmark_filter=^${name}/`], {encoding: 'utf8', stdio: 'pipe'});
    const row = table.split('\n').find((line) => line.includes('agree')) ?? assert.fail(`no result for ${name}`);
    return row.split('|').slice(1, 4).map((cell) => cell.trim());
}

console.log('| Operation | llvmpipe from C, ms | LaneGL from C, ms | From Node.js, ms | Ratio to llvmpipe |');
console.log('|---|--:|--:|--:|--:|');
for (const [name, [count, prepare]] of Object.entries(operations)) {
    const [title, llvmpipe, lanegl] = rowFromC(name), own = millisecondsOf(count, prepare());
    console.log(`| ${title} | ${llvmpipe} | ${lanegl} | ${own.toPrecision(3)} | ${(+llvmpipe / own).toFixed(2)} |`);
}
