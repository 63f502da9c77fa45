// The queue of commands that ../addon/addon.cpp runs. Entering the addon costs more than binding an object, setting a
// uniform or recording a draw, so such calls are deferred: they run, in order, with the next call of another kind, or
// when the script yields. Only the moment of their warnings shows it.
'use strict';

const {addon} = require('./addon');

/** @typedef {import('./native_context').NativeContext} NativeContext */

// The queue's length is in the slots too, because a test runner may load this package more than once.
const slots = new Float64Array(addon.slots);
const usedSlot = 0, attentionSlot = 1, firstCommandSlot = 2;
const longestCommand = 4 * addon.longestInlineList;
const lastStart = slots.length - longestCommand;

const {invoke} = addon;

/**
 * The arguments of the latest command that do not fit in slots.
 * @type {unknown[] | null}
 */
let values = null;

/**
 * Whose calls were last deferred, until the script yields.
 * @type {NativeContext | null}
 */
let deferring = null;

/**
 * Returns the slot for the first argument.
 * @param {number} call
 * @param {NativeContext} context
 */
function begin(call, context) {
    const at = firstCommandSlot + (slots[usedSlot] | 0);
    slots[at] = call;
    slots[at + 1] = context.index;
    values = null;
    return at + 2;
}

/** @param {unknown} value */
function pass(value) {
    (values ??= []).push(value);
}

/**
 * @param {number} end The slot after the last argument.
 * @param {NativeContext} context
 */
function run(end, context) {
    slots[usedSlot] = end - firstCommandSlot;
    const result = values === null ? invoke() : invoke(...values);
    values = null;
    if (slots[attentionSlot] !== 0) context.attend();
    return result;
}

function stopDeferring() {
    const context = deferring;
    deferring = null;
    context?.call('flush');
}

/** @type {typeof begin} */
function beginDeferred(call, context) {
    if (deferring !== context) {
        if (deferring === null) Promise.resolve().then(stopDeferring);
        else deferring.call('flush');
        deferring = context;
    }
    return begin(call, context);
}

/** @type {(end: number, context: NativeContext) => void} */
function defer(end, context) {
    if (values === null && end <= lastStart) slots[usedSlot] = end - firstCommandSlot;
    else run(end, context);
}

module.exports = {slots, begin, pass, run, beginDeferred, defer};
