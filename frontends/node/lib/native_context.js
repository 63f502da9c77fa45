// One context of the engine: its warnings, its loss, and when its objects may be collected.
'use strict';

const {setImmediate} = require('node:timers');

const {addon} = require('./addon');
const {constants} = require('./constants');
const {innerMethod} = require('./entry_points');

/** @typedef {import('./objects').ObjectRecord} ObjectRecord */

/**
 * @typedef {object} Host What a context needs of its canvas.
 * @property {object} canvas
 * @property {(type: string, message: string) => boolean} dispatch Says whether the event's default was prevented.
 * @property {() => void} fitDrawingBuffer
 * @property {(width: number, height: number) => void} setSize
 */

const mostWarnings = 32;
const fewestObjectsBetweenCollections = 1024;
const outlivesLoss = /^WEBGL_lose_context$|^STACKGL_/;
const errorNames = [
    'INVALID_ENUM', 'INVALID_VALUE', 'INVALID_OPERATION', 'INVALID_FRAMEBUFFER_OPERATION', 'OUT_OF_MEMORY',
    'CONTEXT_LOST_WEBGL',
];

/** @type {FinalizationRegistry<null>} */
const afterEachCollection = new FinalizationRegistry(() => {
    addon.collect();
    // Only now are all contexts visited: while V8 is marking, that would save those that are garbage.
    for (const context of addon.owners()) /** @type {NativeContext} */ (context).releaseUnheld();
    afterEachCollection.register({}, null);
});
afterEachCollection.register({}, null);

class NativeContext {
    /** Where the addon has it, or -1 if there was no memory for it. */
    index = -1;
    isLost = false;
    /** @type {Map<string, object>} */
    extensions = new Map();

    /**
     * An object that the engine holds, as a binding or an attachment, must outlive the script's references to it. The
     * engine can only come to hold what a call is given, so each of those is kept until the engine is seen not to.
     * @type {Set<ObjectRecord>}
     */
    #kept = new Set();
    #objectsUntilCollection = fewestObjectsBetweenCollections;
    #warnings = 0;
    #isTurnScheduled = false;
    #isDestroyed = false;
    #restoresItself = true;
    #mayRestore = false;
    /** @type {NativeContext | undefined} */
    #lostTwin;

    /**
     * @param {Host} host
     * @param {1 | 2} version
     * @param {Required<WebGLContextAttributes>} attributes
     * @param {Record<string, number>} sizeAndLimits
     */
    constructor(host, version, attributes, sizeAndLimits) {
        this.host = host;
        this.version = version;
        this.attributes = attributes;
        addon.collect();
        this.index = addon.createContext(this, {...attributes, ...sizeAndLimits, version}) ?? -1;
    }

    /**
     * @param {string} name Of a call in the addon's tables.
     * @param {unknown[]} values
     */
    call(name, ...values) {
        return innerMethod(name).apply(this, values);
    }

    /**
     * Records an error unless `length` elements from `offset` lie within `size`. A length of 0 means all the rest.
     * @param {string} call
     * @param {number} offset
     * @param {number} length
     * @param {number} size
     */
    requireRange(call, offset, length, size, error = constants.INVALID_VALUE) {
        if (offset + length <= size) return {begin: offset, end: length === 0 ? size : offset + length};
        const wanted = length === 0 ? `the offset is ${offset}` : `it needs ${length} elements from offset ${offset}`;
        this.call('raiseError', error, call, `${wanted}, but the array has ${size}`);
        return undefined;
    }

    /** After a call that left messages, or that brought much memory into use. */
    attend() {
        const messages = addon.takeMessages(this.index);
        if (messages.length === 0) this.#collect();
        for (const [error, text] of messages) {
            if (error === constants.CONTEXT_LOST_WEBGL) this.#announceLoss(text);
            this.warn(`${errorNames.find((name) => constants[name] === error)}: ${text}`);
        }
    }

    /** @param {string} text */
    warn(text) {
        if (++this.#warnings <= mostWarnings) console.warn(`WebGL: ${text}`);
        if (this.#warnings === mostWarnings) console.warn('WebGL: too many errors; this context will report no more');
    }

    /** Lets the results of queries and syncs be seen once the script has yielded. */
    scheduleTurn() {
        if (this.#isTurnScheduled) return;
        this.#isTurnScheduled = true;
        setImmediate(() => {
            this.#isTurnScheduled = false;
            this.call('turnEventLoop');
        });
    }

    /** @param {ObjectRecord} record */
    adopt(record) {
        addon.track(this.index, record, record.kind, record.name, record.generation, record.owner);
        if (--this.#objectsUntilCollection <= 0) this.#collect();
        return record;
    }

    /** @param {ObjectRecord} record */
    keep(record) {
        record.keeper = this.index;
        this.#kept.add(record);
    }

    #collect() {
        this.releaseUnheld();
        this.#objectsUntilCollection = Math.max(fewestObjectsBetweenCollections, addon.collect());
    }

    /** Lets go of the objects that the engine no longer holds, so that V8 may collect them. */
    releaseUnheld() {
        for (const record of this.#kept) {
            if (this.call('isHeld', record.kind, record.name, record.generation, record.owner)) continue;
            record.keeper = -1;
            this.#kept.delete(record);
        }
    }

    /** As WEBGL_lose_context does it. */
    lose() {
        if (!this.isLost) this.#restoresItself = false;
        this.call('loseContext');
    }

    requestRestoration() {
        if (this.#mayRestore) return void setImmediate(() => this.#restore());
        // In either state, one of the engine's two calls records INVALID_OPERATION.
        if (this.isLost) return void this.call('loseContext');
        this.call('flush');
        addon.restoreContext(this.index);
        this.attend();
    }

    /** Frees everything at once. The context stays lost, and sends no more events. */
    destroy() {
        this.#isDestroyed = this.isLost = true;
        this.#mayRestore = false;
        this.#kept.clear();
        addon.destroyContext(this.index);
    }

    /** A context like this one, but lost for good. */
    lostTwin() {
        if (!this.#lostTwin) {
            this.#lostTwin = new NativeContext(this.host, this.version, this.attributes, {width: 1, height: 1});
            this.#lostTwin.destroy();
        }
        return this.#lostTwin;
    }

    /** @param {string} message */
    #announceLoss(message) {
        this.isLost = true;
        setImmediate(() => {
            if (this.#isDestroyed) return;
            this.#mayRestore = this.host.dispatch('webglcontextlost', message) && !this.#isDestroyed;
            if (this.#restoresItself) setImmediate(() => this.#restore());
        });
    }

    #restore() {
        if (!this.#mayRestore) return;
        if (!addon.restoreContext(this.index)) return this.warn('there is too little memory to restore the context');
        this.isLost = this.#mayRestore = false;
        this.#restoresItself = true;
        this.#kept.clear();
        for (const name of this.extensions.keys()) if (!outlivesLoss.test(name)) this.extensions.delete(name);
        this.host.fitDrawingBuffer();
        const box = [0, 0, this.call('drawingBufferWidth'), this.call('drawingBufferHeight')];
        this.call('viewport', ...box);
        this.call('scissor', ...box);
        this.host.dispatch('webglcontextrestored', '');
    }
}

module.exports = {NativeContext};
