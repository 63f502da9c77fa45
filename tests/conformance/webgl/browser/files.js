// How a page loads scripts and data. All comes from the suite's folder, and nothing from a network.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

/** @typedef {import('jsdom').DOMWindow} Window */

const origin = 'http://suite.invalid';

class Site {
    #root;

    /** @param {string} folder */
    constructor(folder) {
        this.#root = fs.realpathSync(folder) + path.sep;
    }

    /**
     * @param {string} address An absolute URL.
     * @returns {Buffer | null} Null if there is no such file inside the folder.
     */
    read(address) {
        try {
            const url = new URL(address);
            if (url.origin !== origin) return null;
            const file = fs.realpathSync(path.join(this.#root, decodeURIComponent(url.pathname)));
            return file.startsWith(this.#root) ? fs.readFileSync(file) : null;
        } catch {
            return null;
        }
    }
}

/**
 * Runs external scripts in a browser's order. jsdom would parse on, and run those from document.write last of all.
 * @param {import('./jsdom').Jsdom} jsdom
 * @param {Site} site
 */
function installScriptLoading({ScriptElement: {prototype}}, site) {
    /** @type {any[]} */
    const written = [];
    /** @param {any} script */
    const run = (script) => {
        const address = new URL(script.getAttribute('src'), script.baseURI).href;
        const file = site.read(address);
        if (file) script._innerEval(file.toString(), address);
        else console.error(`${address} was not found`);
    };
    prototype._fetchExternalScript = function () {
        if (this._isMovingDueToDocumentWrite) written.push(this);
        else if (this._parserInserted) run(this);
        else setImmediate(run, this);
    };
    const evaluate = prototype._innerEval;
    prototype._innerEval = function (/** @type {string} */ source, /** @type {string} */ name) {
        evaluate.call(this, source, name);
        written.splice(0).forEach(run);
    };
}

/**
 * @param {Window} window
 * @param {Site} site
 */
function installRequests(window, site) {
    Reflect.deleteProperty(window, 'WebSocket');
    class XMLHttpRequest extends window.EventTarget {
        readyState = 0;
        status = 0;
        responseType = '';
        responseText = '';
        /** @type {string | ArrayBuffer} */
        response = '';
        #address = '';
        #isAsync = true;

        overrideMimeType() {}

        /**
         * @param {string} _
         * @param {string} address
         */
        open(_, address, isAsync = true) {
            this.#address = new URL(address, window.document.baseURI).href;
            this.#isAsync = isAsync;
            this.readyState = 1;
        }

        send() {
            if (this.#isAsync) window.setTimeout(() => this.#finish());
            else this.#finish();
        }

        #finish() {
            const file = site.read(this.#address);
            this.readyState = 4;
            this.status = file ? 200 : 404;
            if (this.responseType === 'arraybuffer') this.response = new window.Uint8Array(file ?? []).buffer;
            else this.response = this.responseText = file?.toString() ?? '';
            for (const type of ['readystatechange', 'load']) {
                const event = new window.Event(type);
                /** @type {any} */ (this)[`on${type}`]?.(event);
                this.dispatchEvent(event);
            }
        }
    }
    Object.assign(window, {XMLHttpRequest});
}

module.exports = {origin, Site, installScriptLoading, installRequests};
