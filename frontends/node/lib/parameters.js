// For each type of parameter, how an argument is converted and how it reaches ../addon/arguments.hpp.
'use strict';

const {addon} = require('./addon');
const {slots, pass} = require('./commands');
const {failType, toInt, toUint, toFloat, toText, toInt64, toUint64, toSequence} = require('./idl');
const {findRecord, findLocation} = require('./objects');

/** @typedef {import('./native_context').NativeContext} NativeContext */

/**
 * Converting can run a script, which may make calls of its own. So a call converts all of its arguments before it puts
 * any in the slots.
 * @template T
 * @typedef {object} ParameterType
 * @property {(value: any, where: string, isNullable: boolean) => T} convert
 * @property {(at: number, converted: T, context: NativeContext) => number} put Returns the next free slot.
 */

const {longestInlineList} = addon;

/** @type {(at: number, number: number) => number} */
function putNumber(at, number) {
    slots[at] = number;
    return at + 1;
}

/** @type {(at: number, value: unknown) => number} */
function putValue(at, value) {
    pass(value);
    return at;
}

/** @type {(value: unknown) => any} */
const unchanged = (value) => value;

/**
 * @param {unknown} value
 * @param {string} where
 * @param {boolean} isNullable
 * @param {string} type
 */
function toNull(value, where, isNullable, type) {
    if (isNullable && (value === null || value === undefined)) return null;
    return failType(where, isNullable ? `a ${type} or null` : `a ${type}`);
}

/** @type {(at: number, record: import('./objects').ObjectRecord | null, context: NativeContext) => number} */
function putObject(at, record, context) {
    if (record === null) {
        slots[at] = slots[at + 1] = slots[at + 2] = 0;
    } else {
        if (record.keeper !== context.index) context.keep(record);
        slots[at] = record.name;
        slots[at + 1] = record.generation;
        slots[at + 2] = record.owner;
    }
    return at + 3;
}

/** @type {(name: string, kind: number) => ParameterType<import('./objects').ObjectRecord | null>} */
const objectType = (name, kind) => ({
    convert(value, where, isNullable) {
        const record = findRecord(value);
        return record?.kind === kind ? record : toNull(value, where, isNullable, name);
    },
    put: putObject,
});

/** @type {ParameterType<import('./objects').Location | null>} */
const locationType = {
    convert: (value, where, isNullable) =>
        findLocation(value) ?? toNull(value, where, isNullable, 'WebGLUniformLocation'),
    put(at, location) {
        slots[at] = location === null ? -1 : location.index;
        slots[at + 1] = location === null ? 0 : location.link;
        return at + 2;
    },
};

/** @typedef {number[] | Float32Array | Int32Array | Uint32Array} NumberList */

/**
 * @param {Function} arrayType Taken as it is. One from another realm is read as a sequence, with the same result.
 * @param {(item: unknown) => number} convertItem
 * @returns {ParameterType<NumberList>}
 */
const listType = (arrayType, convertItem) => ({
    convert: (value, where) =>
        (value instanceof arrayType ? /** @type {any} */ (value) : toSequence(value, convertItem, where)),
    put(at, list) {
        const {length} = list;
        slots[at++] = length;
        if (length > longestInlineList) return putValue(at, new Float64Array(list));
        for (let i = 0; i < length; ++i) slots[at + i] = list[i];
        return at + length;
    },
});

/** @type {ParameterType<import('./views').Bytes | null>} */
const bytesType = {
    convert: unchanged,
    put(at, bytes) {
        slots[at] = bytes?.elementType ?? 0;
        slots[at + 1] = bytes?.begin ?? 0;
        slots[at + 2] = bytes?.end ?? 0;
        return putValue(at + 3, bytes?.array ?? null);
    },
};

/** @type {ParameterType<import('./pictures').Picture>} */
const pictureType = {
    convert: unchanged,
    put(at, {width, height, pixels, isPremultiplied}) {
        slots.set([width, height, Number(isPremultiplied)], at);
        return putValue(at + 3, pixels);
    },
};

/** @type {Record<string, ParameterType<any>>} */
const parameterTypes = {
    boolean: {convert: (value) => (value ? 1 : 0), put: putNumber},
    int: {convert: toInt, put: putNumber},
    uint: {convert: toUint, put: putNumber},
    int64: {convert: toInt64, put: putNumber},
    uint64: {convert: toUint64, put: putNumber},
    float: {convert: toFloat, put: putNumber},
    floats: listType(Float32Array, toFloat),
    ints: listType(Int32Array, toInt),
    uints: listType(Uint32Array, toUint),
    string: {convert: toText, put: putValue},
    strings: {convert: (value, where) => toSequence(value, toText, where), put: putValue},
    bytes: bytesType,
    picture: pictureType,
    WebGLUniformLocation: locationType,
    ...Object.fromEntries(addon.interfaceNames.map((name, kind) => [name, objectType(name, kind)])),
};

module.exports = {parameterTypes};
