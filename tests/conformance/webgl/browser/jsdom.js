// Loading jsdom's hundreds of files takes longer than most pages run, so they are bundled and compiled once a run.
// Running this file with a folder does that.
'use strict';

const fs = require('node:fs');
const {createRequire} = require('node:module');
const path = require('node:path');
const vm = require('node:vm');

/** @typedef {typeof import('jsdom') & {ScriptElement: {prototype: any}}} Jsdom */

const entry = `module.exports = {
    ...require('jsdom'),
    ScriptElement: require('jsdom/lib/jsdom/living/nodes/HTMLScriptElement-impl').implementation,
};`;

// The two files that jsdom finds by a relative path are both found from here.
const home = path.join(__dirname, '../node_modules/jsdom/lib/jsdom/living/xhr/');

/**
 * @param {vm.Script} script
 * @returns {Jsdom}
 */
function evaluate(script) {
    const bundle = {exports: {}};
    script.runInThisContext()(bundle, bundle.exports, createRequire(home), home);
    return /** @type {Jsdom} */ (bundle.exports);
}

/** @param {string} folder */
function prepareJsdom(folder) {
    const {outputFiles: [{text}]} = require('esbuild').buildSync({
        stdin: {contents: entry, resolveDir: __dirname},
        bundle: true,
        platform: 'node',
        external: ['canvas', './xhr-sync-worker.js'],
        minifyWhitespace: true,
        write: false,
    });
    const source = `(function (module, exports, require, __dirname) {${text}\n})`;
    const script = new vm.Script(source, {filename: 'jsdom'});
    // The cache takes in the functions that have run.
    new (evaluate(script).JSDOM)('<p id="a" style="color: red"><script>a.innerHTML = "<b>"</script>', {
        runScripts: 'dangerously',
    }).window.close();
    fs.writeFileSync(path.join(folder, 'jsdom.js'), source);
    fs.writeFileSync(path.join(folder, 'jsdom.cache'), script.createCachedData());
}

/** @param {string} folder That prepareJsdom was given. */
function loadJsdom(folder) {
    const source = fs.readFileSync(path.join(folder, 'jsdom.js'), 'utf8');
    const cachedData = fs.readFileSync(path.join(folder, 'jsdom.cache'));
    return evaluate(new vm.Script(source, {filename: 'jsdom', cachedData}));
}

if (require.main === module) prepareJsdom(process.argv[2]);

module.exports = {loadJsdom};
