// Opens a page in jsdom, with what it needs of a browser.
'use strict';

const {installCanvases} = require('./canvas');
const {origin, Site, installScriptLoading, installRequests} = require('./files');
const {loadJsdom} = require('./jsdom');
const {loadLaneGl} = require('./package_loader');
const {installImageData, installImages} = require('./pictures');

/** @typedef {import('jsdom').DOMWindow} Window */

const frameMilliseconds = 16;

/**
 * A frame happens only when one is asked for, so that no result depends on the machine's speed.
 * @param {Window} window
 * @param {() => void} composite
 */
function installFrames(window, composite) {
    /** @type {Map<number, FrameRequestCallback>} */
    const requests = new Map();
    let lastRequest = 0, isScheduled = false;
    const runFrame = () => {
        isScheduled = false;
        const time = window.performance.now();
        for (const [request, callback] of [...requests])
            if (requests.delete(request)) callback(time);
        setImmediate(composite);  // after the promises that the callbacks settled
    };
    window.requestAnimationFrame = (callback) => {
        if (!isScheduled) window.setTimeout(runFrame, frameMilliseconds);
        isScheduled = true;
        requests.set(++lastRequest, callback);
        return lastRequest;
    };
    window.cancelAnimationFrame = (request) => void requests.delete(request);
}

/**
 * jsdom's own messages have no source.
 * @param {Window} window
 */
function installMessages(window) {
    const source = /** @type {any} */ (window.window);
    window.postMessage = (/** @type {unknown} */ data) => {
        setImmediate(() => window.dispatchEvent(new window.MessageEvent('message', {data, origin, source})));
    };
}

/**
 * @param {object} options
 * @param {string} options.suite The folder that pages load from.
 * @param {string} options.address Within that folder, with any query.
 * @param {string} options.jsdomFolder
 * @param {number} options.contextMemory In bytes.
 * @param {(window: Window) => void} options.beforeParse
 * @param {(text: unknown) => void} options.onLog
 * @param {(error: unknown) => void} options.onUncaught
 */
function openPage({suite, address, jsdomFolder, contextMemory, beforeParse, onLog, onUncaught}) {
    const jsdom = loadJsdom(jsdomFolder);
    const site = new Site(suite);
    const url = `${origin}/${address}`;
    const html = site.read(url);
    if (!html) throw new Error('the suite has no such page');
    installScriptLoading(jsdom, site);

    const virtualConsole = new jsdom.VirtualConsole();
    virtualConsole.on('log', onLog);
    for (const level of /** @type {const} */ (['warn', 'error'])) virtualConsole.on(level, console.error);
    virtualConsole.on('jsdomError', (error) => {
        if (Reflect.get(error, 'type') === 'unhandled-exception') onUncaught(error.cause ?? error);
        else console.error(error.message);
    });
    new jsdom.JSDOM(html.toString(), {
        url,
        virtualConsole,
        runScripts: 'dangerously',
        beforeParse(window) {
            const lanegl = loadLaneGl(window);
            Object.assign(window, lanegl.interfaces, {TextDecoder, TextEncoder});
            installRequests(window, site);
            installImageData(window);
            installImages(window, site, lanegl.decodeImage);
            installFrames(window, installCanvases(window, lanegl, contextMemory));
            installMessages(window);
            beforeParse(window);
        },
    });
}

module.exports = {openPage};
