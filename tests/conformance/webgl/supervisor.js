// Runs one page in a process of its own, within limits of time and memory.
'use strict';

const {execFileSync, spawn} = require('node:child_process');
const {once} = require('node:events');
const fs = require('node:fs');
const path = require('node:path');

/**
 * @typedef {object} Job
 * @property {string} suite
 * @property {string} page
 * @property {number} version Of WebGL.
 * @property {string} jsdomFolder
 * @property {number} timeLimit In seconds.
 * @property {number} memoryLimit In bytes.
 * @property {boolean} logsPasses
 *
 * @typedef {import('./verdict').Verdict} Verdict
 */

const nodeOptions = ['--v8-pool-size=1', '--min-semi-space-size=16', '--expose-gc'];
const pollMilliseconds = 100;
const longestLog = 1 << 18;

/** @type {Set<import('node:child_process').ChildProcess>} */
const running = new Set();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

/**
 * @param {number} pid
 * @returns {{bytes: number, queuedSeconds: number}} Its resident memory, and how long it has waited for a processor.
 */
function usageOf(pid) {
    const kibibytes = /^VmRSS:\s*(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0;
    const [, nanoseconds] = fs.readFileSync(`/proc/${pid}/schedstat`, 'utf8').split(' ');
    return {bytes: Number(kibibytes) * 1024, queuedSeconds: Number(nanoseconds) / 1e9};
}

/**
 * @param {Job} job
 * @returns {Promise<Verdict & {seconds: number, log: string}>} The seconds leave out waits for a processor.
 */
async function runPage(job) {
    const start = performance.now();
    const child = spawn(
        process.execPath, [...nodeOptions, path.join(__dirname, 'page.js'), JSON.stringify(job)],
        {stdio: ['ignore', 'pipe', 'pipe'], env: {LANEGL_THREADS: '1', LANEGL_SHADER_CACHE: 'off', ...process.env}});
    let output = '', log = '', seconds = 0;
    child.stdout.setEncoding('utf8').on('data', (text) => output += text);
    child.stderr.setEncoding('utf8').on('data', (text) => log += log.length < longestLog ? text : '');

    /** @type {Verdict | undefined} */
    let stopped;
    /** @type {(status: Verdict['status'], reason: string) => void} */
    const stop = (status, reason) => {
        stopped ??= {status, checks: 0, reason};
        child.kill('SIGKILL');
    };
    const watch = setInterval(() => {
        const {bytes, queuedSeconds} = usageOf(Number(child.pid));
        seconds = (performance.now() - start) / 1000 - queuedSeconds;
        if (bytes > job.memoryLimit) stop('memory', `it used more than ${job.memoryLimit / 2 ** 20} MiB`);
        if (seconds > job.timeLimit) stop('timeout', `it ran for more than ${job.timeLimit} s`);
    }, pollMilliseconds);
    running.add(child);
    child.on('exit', () => {
        clearInterval(watch);
        running.delete(child);
    });

    const [code, signal] = await once(child, 'close');
    /** @type {Verdict} */
    const verdict = stopped ?? (code === 0 && output ? JSON.parse(output) :
        {status: 'crash', checks: 0, reason: `it ended with ${signal ?? `status ${code}`}`});
    return {...verdict, seconds: Math.round(seconds * 10) / 10, log};
}

/**
 * In a process like a page's, since V8 rejects code that was compiled under other options.
 * @param {string} folder
 */
function prepareJsdom(folder) {
    execFileSync(process.execPath, [...nodeOptions, path.join(__dirname, 'browser/jsdom.js'), folder]);
}

module.exports = {runPage, prepareJsdom};
