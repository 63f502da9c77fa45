// Decides from what a page reports whether it has passed.
'use strict';

/** @typedef {'pass' | 'fail' | 'skipped' | 'empty' | 'timeout' | 'memory' | 'crash'} Status */
/** @typedef {{status: Status, checks: number, reason: string}} Verdict */

// Pages report these as passes, but they check nothing.
const preamble = /^successfullyParsed is true$|^(webgl )?context exists$/i;
const excuse = /\bno \S+ support\b|this is legal|\bskipp(ed|ing)\b|^allocating \d+ threw/i;
const extensionName = /\b(?:ANGLE|EXT|KHR|NV|OES|OVR|WEBGL)_\w+/g;

class Tally {
    #checks = 0;
    #failures = 0;
    #firstFailure = '';
    /** @type {string[]} */
    #excuses = [];
    /** @type {string | undefined} */
    #loggedSkip;

    /**
     * @param {boolean} success
     * @param {string} message
     */
    add(success, message, isSkipped = false) {
        if (!success) {
            this.#failures += 1;
            this.#firstFailure ||= message;
        } else if (isSkipped || excuse.test(message)) {
            this.#excuses.push(message);
        } else if (!preamble.test(message)) {
            this.#checks += 1;
        }
    }

    /**
     * A skip that goes only to the console counts against the whole page, since nothing says how much it left out.
     * @param {string} text
     */
    addLog(text) {
        if (/\bskipping\b/i.test(text)) this.#loggedSkip ??= text;
    }

    /**
     * A page that lacks the extension it is about is skipped, even if it checks that the extension's parts are absent.
     * @param {string} subject The page's title and description.
     * @returns {Verdict}
     */
    verdict(subject) {
        const checks = this.#checks;
        if (this.#failures > 0)
            return {status: 'fail', checks, reason: `${this.#failures} failed: ${this.#firstFailure}`};
        const subjects = new Set(subject.match(extensionName));
        const reason = this.#loggedSkip ?? this.#excuses.find(
            (text) => checks === 0 || text.match(extensionName)?.some((name) => subjects.has(name)));
        if (reason !== undefined) return {status: 'skipped', checks, reason};
        if (checks === 0) return {status: 'empty', checks, reason: 'it reports no check'};
        return {status: 'pass', checks, reason: this.#excuses[0] ?? ''};
    }
}

module.exports = {Tally};
