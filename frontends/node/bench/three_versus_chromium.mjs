// Times the same three.js script here and in headless Chromium, and compares their last frames.
//     node three_versus_chromium.mjs [--model M.glb] [--width W] [--height H] [--frames N] [--pictures FOLDER]
// The browser is `chromium` on PATH, or $CHROMIUM.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdtemp, readFile, rm, writeFile} from 'node:fs/promises';
import {createServer} from 'node:http';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {json} from 'node:stream/consumers';
import {fileURLToPath} from 'node:url';
import {parseArgs} from 'node:util';

import {createCanvas, decodeImage, installGlobals} from 'lanegl';

import {median} from './median.mjs';
import {timeFrames} from './three_frames.mjs';

/** @typedef {Awaited<ReturnType<typeof timeFrames>>} Result */

const packageFolder = fileURLToPath(new URL('..', import.meta.url));
const {values: options} = parseArgs({options: {
    model: {type: 'string', default: join(packageFolder, '../../examples/models/demo.glb')},
    width: {type: 'string', default: '1280'},
    height: {type: 'string', default: '720'},
    frames: {type: 'string', default: '30'},
    pictures: {type: 'string'},
}});
const [width, height, frames] = [options.width, options.height, options.frames].map(Number);
const glb = new Uint8Array(await readFile(options.model));

const page = `<!doctype html>
    <script type="importmap">{"imports": {
        "three": "/node_modules/three/build/three.module.js", "three/addons/": "/node_modules/three/examples/jsm/"
    }}</script>
    <script type="module">
        const canvas = Object.assign(document.createElement('canvas'), {width: ${width}, height: ${height}});
        const glb = await (await fetch('/model')).arrayBuffer();
        const result = await import('/bench/three_frames.mjs')
            .then(({timeFrames}) => timeFrames(canvas, glb, ${frames}))
            .catch((error) => ({error: String(error)}));
        await fetch('/result', {method: 'POST', body: JSON.stringify(result)});
    </script>`;

/** Serves the page, the model and this folder's scripts, and emits what the page posts as `result`. */
function createPageServer() {
    const server = createServer(async (request, response) => {
        const {pathname} = new URL(request.url ?? '/', 'http://localhost');
        if (pathname === '/') return void response.setHeader('Content-Type', 'text/html').end(page);
        if (pathname === '/model') return void response.end(glb);
        if (pathname === '/result') server.emit('result', await json(request));
        const script = /\.m?js$/.test(pathname) && await readFile(join(packageFolder, pathname)).catch(() => null);
        response.writeHead(script ? 200 : 404, {'Content-Type': 'text/javascript'}).end(script || '');
    });
    return server;
}

/** @returns {Promise<Result>} */
async function runInChromium() {
    const server = createPageServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const {port} = /** @type {import('node:net').AddressInfo} */ (server.address());
    const profile = await mkdtemp(join(tmpdir(), 'lanegl-'));
    const browser = spawn(process.env.CHROMIUM ?? 'chromium', [
        '--headless', '--disable-gpu', '--enable-unsafe-swiftshader', '--disable-quic', '--no-first-run',
        '--disable-background-networking', '--disable-component-update', '--disable-sync',
        `--user-data-dir=${profile}`, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
        `http://127.0.0.1:${port}/`,
    ], {stdio: 'ignore'});
    const exit = once(browser, 'exit');
    try {
        const [result] = await Promise.race([once(server, 'result'), exit.then(() => assert.fail('Chromium quit'))]);
        browser.kill();
        await exit;
        return result;
    } finally {
        server.close().closeAllConnections();
        await rm(profile, {recursive: true, maxRetries: 10});
    }
}

/**
 * Returns the median time and the pixels.
 * @param {string} name
 * @param {Result} result
 */
async function report(name, {error, renderer, untilFirstFrame, frameTimes, picture}) {
    assert.equal(error, 0, `${name}: ${error}`);
    const time = median(frameTimes), file = Buffer.from(picture.split(',')[1], 'base64');
    console.log(`${name}: ${time.toFixed(1)} ms a frame, ${untilFirstFrame.toFixed(0)} ms to the first; ${renderer}`);
    if (options.pictures) await writeFile(join(options.pictures, `${name}.png`), file);
    return {time, pixels: decodeImage(file).data};
}

installGlobals();
const ours = await report('LaneGL', await timeFrames(createCanvas(width, height), glb.buffer, frames));
const theirs = await report('Chromium', await runInChromium());
const difference =
    ours.pixels.reduce((sum, byte, i) => sum + Math.abs(byte - theirs.pixels[i]), 0) / ours.pixels.length;
console.log(`LaneGL is ${(theirs.time / ours.time).toFixed(2)} times as fast at ${width} x ${height}.`);
console.log(`The last frames differ by ${difference.toFixed(2)} of 255 in the mean.`);
