// Typed arrays, DataViews and buffers as arguments.
'use strict';

const {isAnyArrayBuffer, isDataView} = require('node:util/types');

const {constants} = require('./constants');
const {failType, toUint, toUint64} = require('./idl');

/** @typedef {import('./native_context').NativeContext} NativeContext */
/** @typedef {{array: Uint8Array, elementType: number}} Bytes */

// The engine's ElementType.
const anyElements = 0, otherElements = 9;
/** @type {Record<string, number | undefined>} */
const elementTypes = {
    Int8Array: 1, Uint8Array: 2, Uint8ClampedArray: 2, Int16Array: 3, Uint16Array: 4, Int32Array: 5, Uint32Array: 6,
    Float16Array: 7, Float32Array: 8,
};

const noBytes = new Uint8Array(0);

/** @param {ArrayBufferView} view */
function byteLengthOf(view) {
    if (!isDataView(view)) return view.byteLength;
    try {
        return view.byteLength;
    } catch {
        return 0;  // its buffer is detached, or has shrunk
    }
}

/**
 * A detached view has no bytes.
 * @param {ArrayBufferView} view
 */
const asUint8Array = (view, begin = 0, end = byteLengthOf(view)) =>
    (begin === end ? noBytes : new Uint8Array(view.buffer, view.byteOffset + begin, end - begin));

/**
 * @param {unknown} value
 * @param {string} where
 */
const toView = (value, where) => (ArrayBuffer.isView(value) ? value : failType(where, 'a typed array or a DataView'));

/** @type {(view: any) => number} */
const elementTypeOf = (view) => elementTypes[view[Symbol.toStringTag]] ?? otherElements;

/** @type {(value: unknown) => value is ArrayBufferView | ArrayBufferLike} */
const isBufferSource = (value) => ArrayBuffer.isView(value) || isAnyArrayBuffer(value);

/**
 * @param {ArrayBufferView | ArrayBufferLike} source
 * @returns {Bytes}
 */
function allBytes(source) {
    if (ArrayBuffer.isView(source)) return {array: asUint8Array(source), elementType: elementTypeOf(source)};
    return {array: source.byteLength === 0 ? noBytes : new Uint8Array(source), elementType: anyElements};
}

/**
 * WebGL 2's part of a view, counted in its elements.
 * @param {NativeContext} context
 * @param {string} call
 * @param {ArrayBufferView & {BYTES_PER_ELEMENT?: number}} view
 * @param {unknown} offset
 * @param {unknown} length
 * @returns {Bytes | undefined} Nothing if the part is out of range, which is recorded as `error`.
 */
function someBytes(context, call, view, offset, length, error = constants.INVALID_VALUE) {
    const size = view.BYTES_PER_ELEMENT ?? 1;
    const range = context.requireRange(call, toUint64(offset), toUint(length), byteLengthOf(view) / size, error);
    return range && {array: asUint8Array(view, range.begin * size, range.end * size), elementType: elementTypeOf(view)};
}

module.exports = {asUint8Array, toView, isBufferSource, allBytes, someBytes};
