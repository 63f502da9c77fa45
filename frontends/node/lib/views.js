// Typed arrays, DataViews and buffers as arguments.
'use strict';

const {isAnyArrayBuffer} = require('node:util/types');

const {constants} = require('./constants');
const {toUint, toUint64} = require('./idl');

/** @typedef {import('./native_context').NativeContext} NativeContext */
/** @typedef {{array: ArrayBufferView, begin: number, end: number, elementType: number}} Bytes Part of a typed array. */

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
    try {
        return view.byteLength;
    } catch {
        return 0;  // it is a DataView whose buffer is detached, or has shrunk
    }
}

/**
 * A detached view has no bytes.
 * @param {ArrayBufferView} view
 */
function asUint8Array(view) {
    const length = byteLengthOf(view);
    return length === 0 ? noBytes : new Uint8Array(view.buffer, view.byteOffset, length);
}

/** @type {(view: any) => number} */
const elementTypeOf = (view) => elementTypes[view[Symbol.toStringTag]] ?? otherElements;

/** @type {(value: unknown) => value is ArrayBufferView | ArrayBufferLike} */
const isBufferSource = (value) => ArrayBuffer.isView(value) || isAnyArrayBuffer(value);

/** @type {(view: ArrayBufferView, begin: number, end: number) => Bytes} */
function bytesBetween(view, begin, end) {
    const elementType = elementTypeOf(view);
    const isKnownToAddon = elementType !== otherElements && elementType !== elementTypes.Float16Array;
    return {array: isKnownToAddon ? view : asUint8Array(view), begin, end, elementType};
}

/**
 * @param {ArrayBufferView | ArrayBufferLike} source
 * @returns {Bytes}
 */
function allBytes(source) {
    if (ArrayBuffer.isView(source)) return bytesBetween(source, 0, byteLengthOf(source));
    const end = source.byteLength;
    return {array: end === 0 ? noBytes : new Uint8Array(source), begin: 0, end, elementType: anyElements};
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
    return range && bytesBetween(view, range.begin * size, range.end * size);
}

module.exports = {asUint8Array, isBufferSource, allBytes, someBytes};
