// The process of one page. Its argument is a Job. Its Verdict goes to standard output, and a log to standard error.
'use strict';

const fs = require('node:fs');

const {openPage} = require('./browser/window');
const {Tally} = require('./verdict');

/** @type {import('./supervisor').Job} */
const job = JSON.parse(process.argv[2]);
const tally = new Tally();
let subject = () => '';

/** @type {(success: boolean, message: unknown, isSkipped?: boolean) => void} */
function report(success, message, isSkipped = false) {
    tally.add(success, String(message), isSkipped);
    if (!success || job.logsPasses) console.error(`${isSkipped ? 'SKIP' : success ? 'PASS' : 'FAIL'} ${message}`);
}

/** @param {any} error */
function onUncaught(error) {
    report(false, `uncaught ${error?.stack ?? error?.message ?? error}`);
}

function finish() {
    fs.writeSync(process.stdout.fd, JSON.stringify(tally.verdict(subject())));
    process.exit();
}

process.on('uncaughtException', onUncaught);
process.on('beforeExit', () => {
    report(false, 'the page stopped before it finished');
    finish();
});

openPage({
    suite: job.suite,
    address: `${job.page}?webglVersion=${job.version}&quiet=1`,
    jsdomFolder: job.jsdomFolder,
    contextMemory: job.memoryLimit * 0.75,
    onLog: (text) => tally.addLog(String(text)),
    onUncaught,
    beforeParse(window) {
        const {document} = window;
        subject = () => `${document.title} ${document.getElementById('description')?.textContent}`;
        // What the suite's pages look for in the window that holds them.
        window.webglTestHarness = {
            /** @type {(page: string, success: boolean, message: unknown, isSkipped?: boolean) => void} */
            reportResults: (_, success, message, isSkipped) => report(success, message, isSkipped),
            notifyFinished: () => setImmediate(finish),
        };
    },
});
