// Builds results from the addon's descriptions, so that they belong to the realm that loaded this package.
'use strict';

const {createRecord, createLocation, createActiveInfo, createPrecisionFormat} = require('./objects');

/** @typedef {import('./native_context').NativeContext} NativeContext */

/** @type {Record<string, (fields: any[], context: NativeContext) => unknown>} */
const builders = {
    known: ([record]) => record.object,
    new: (handle, context) => context.adopt(createRecord(context.version, handle)).object,
    Array: (items, context) => items.map((item) => toResult(item, context)),
    Float32Array: (numbers) => new Float32Array(numbers),
    Int32Array: (numbers) => new Int32Array(numbers),
    Uint32Array: (numbers) => new Uint32Array(numbers),
    WebGLUniformLocation: createLocation,
    WebGLActiveInfo: createActiveInfo,
    WebGLShaderPrecisionFormat: createPrecisionFormat,
};

/**
 * @param {unknown} description
 * @param {NativeContext} context
 * @returns {unknown}
 */
function toResult(description, context) {
    if (!Array.isArray(description)) return description;
    const [type, ...fields] = description;
    return builders[type](fields, context);
}

// The engine counts owners up from 1, so this one's objects are foreign to every context.
const noOwner = 0xffffffff;

/**
 * A lost context makes objects too, which are good for nothing.
 * @param {number[]} handle
 * @param {NativeContext} context
 */
function toCreated(handle, context) {
    const [kind, name] = handle;
    if (name !== 0) return builders.new(handle, context);
    return context.isLost ? createRecord(context.version, [kind, 1, 0, noOwner]).object : null;
}

module.exports = {toResult, toCreated};
