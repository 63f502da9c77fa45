// Loads the lanegl package inside a window, so that its results and exceptions are of the page's own classes.
'use strict';

const fs = require('node:fs');
const {createRequire} = require('node:module');
const path = require('node:path');
const vm = require('node:vm');

const library = path.join(__dirname, '../../../../frontends/node/lib');

/**
 * @param {import('jsdom').DOMWindow} window
 * @returns {typeof import('../../../../frontends/node')}
 */
function loadLaneGl(window) {
    const requireOutside = createRequire(library + path.sep);
    /** @type {Map<string, {exports: any}>} */
    const modules = new Map();
    /** @param {string} name */
    const load = (name) => {
        const filename = requireOutside.resolve(name);
        if (!filename.endsWith('.js')) return requireOutside(name);
        let loaded = modules.get(filename);
        if (!loaded) {
            modules.set(filename, loaded = {exports: {}});
            const options = {filename, parsingContext: window};
            vm.compileFunction(fs.readFileSync(filename, 'utf8'), ['require', 'module'], options)(load, loaded);
        }
        return loaded.exports;
    };
    return load('./index');
}

module.exports = {loadLaneGl};
