// Web IDL's conversions and overloads, and arguments that misbehave.
'use strict';

const assert = require('node:assert/strict');
const {test, beforeEach} = require('node:test');
const {runInNewContext} = require('node:vm');

const {
    makeContext, captureWarnings, useFragmentShader, green, readPixels, attachTexture, detach,
} = require('./support');

let gl, warnings;
beforeEach((t) => {
    gl = makeContext();
    warnings = captureWarnings(t);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
});

function bufferContents() {
    const bytes = new Uint8Array(gl.getBufferParameter(gl.ARRAY_BUFFER, gl.BUFFER_SIZE));
    gl.getBufferSubData(gl.ARRAY_BUFFER, 0, bytes);
    return [...bytes];
}

test('numbers convert and wrap', () => {
    gl.scissor('2.9', 2 ** 32 - 1, {valueOf: () => 3}, NaN);
    assert.deepEqual([...gl.getParameter(gl.SCISSOR_BOX)], [2, -1, 3, 0]);
    gl.colorMask('', 'no', 0n, Symbol());
    assert.deepEqual(gl.getParameter(gl.COLOR_WRITEMASK), [false, true, false, true]);
    for (const [offset, expected] of [[2 ** 40 + 0.5, 2 ** 40], [2 ** 64 + 4096, 4096], [Infinity, 0]]) {
        gl.vertexAttribPointer(0, 1, gl.BYTE, false, 0, offset);
        assert.equal(gl.getVertexAttribOffset(0, gl.VERTEX_ATTRIB_ARRAY_POINTER), expected);
    }
});

test('wrong arguments are TypeErrors, and no GL error', () => {
    const program = gl.createProgram();
    for (const [call, message] of [
        [() => gl.clear(), /clear: needs 1 argument, but was given 0/],
        [() => gl.clear(1n), /BigInt/],
        [() => gl.lineWidth(Symbol()), /Symbol/],
        [() => gl.getUniformLocation(program, Symbol()), /Symbol/],
        [() => gl.bindBuffer(gl.ARRAY_BUFFER, program), /bindBuffer: argument 2 must be a WebGLBuffer or null/],
        [() => gl.bindBuffer(gl.ARRAY_BUFFER, 0), /WebGLBuffer/],
        [() => gl.linkProgram(null), /must be a WebGLProgram$/],
        [() => gl.getUniform(program, null), /must be a WebGLUniformLocation$/],
        [() => gl.uniform1fv(null, 1), /must be an array/],
        [() => gl.uniform1fv(null, '1'), /must be an array/],
        [() => gl.uniform1iv(null, BigInt64Array.of(1n)), /BigInt/],
        [() => gl.bufferSubData(gl.ARRAY_BUFFER, 0, [1]), /argument 3/],
        [() => gl.bufferData(gl.ARRAY_BUFFER, new ArrayBuffer(1), gl.STATIC_DRAW, 0), /argument 2/],
        [() => gl.texImage2D(0, 0, 0, 0, 0, 0, 0), /needs 6 or 9 arguments/],
        [() => gl.texImage2D(0, 0, 0, 0, 0, {}), /argument 6/],
        [() => makeContext('webgl').readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, 0), /argument 7/],
    ]) assert.throws(call, (error) => error instanceof TypeError && message.test(error.message), `${call}`);
    gl.useProgram(undefined);
    assert.equal(gl.getError(), gl.NO_ERROR);
});

test('a list is any iterable, of any length, and WebGL 2 takes a part of it', () => {
    const program = useFragmentShader(gl, 'uniform mediump vec4 u[50]; void main() { gl_FragColor = u[0] + u[49]; }');
    const first = gl.getUniformLocation(program, 'u'), last = gl.getUniformLocation(program, 'u[49]');
    const counting = Array.from({length: 210}, (_, i) => i);
    const shared = new Float32Array(new SharedArrayBuffer(4 * counting.length));
    shared.set(counting);
    const foreign = runInNewContext('Float32Array').from(counting);
    const lists = [counting, counting.map(String), new Set(counting), Uint8Array.from(counting), shared, foreign];
    for (const list of lists) {
        gl.uniform4fv(first, list, 10);
        assert.deepEqual([...gl.getUniform(program, last)], [206, 207, 208, 209]);
        gl.uniform4fv(last, list, 1, 4);
        assert.deepEqual([...gl.getUniform(program, last)], [1, 2, 3, 4]);
    }
    gl.uniform4fv(first, counting, 208, 4);
    assert.equal(gl.getError(), gl.INVALID_VALUE);
});

test('buffers take a size, or any kind of memory', () => {
    const shared = new SharedArrayBuffer(2), bytes = Uint8Array.of(1, 2, 3, 4, 5, 6);
    new Uint8Array(shared).fill(9);
    for (const [source, range, expected] of [
        ['2', [], [0, 0]],
        [shared, [], [9, 9]],
        [runInNewContext('Uint8Array.of(7).buffer'), [], [7]],
        [new DataView(bytes.buffer, 1, 3), [1], [3, 4]],
        [new Uint16Array(bytes.buffer), [1, 1], [3, 4]],
        [Buffer.from('abc'), [3], []],
    ]) {
        gl.bufferData(gl.ARRAY_BUFFER, source, gl.STATIC_DRAW, ...range);
        assert.deepEqual(bufferContents(), expected);
    }
    assert.equal(gl.getError(), gl.NO_ERROR);
    for (const [source, ...range] of [[null], [bytes, 7], [bytes, -1], [bytes, 4, 3]]) {
        gl.bufferData(gl.ARRAY_BUFFER, source, gl.STATIC_DRAW, ...range);
        assert.equal(gl.getError(), gl.INVALID_VALUE);
    }
});

test('pixels come from a view with an offset or from a buffer, in an array that suits their type', () => {
    attachTexture(gl);
    const upload = (...source) =>
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, ...source);
    const bytes = Uint8Array.of(1, 2, 3, 4, 5, 6);
    upload(bytes, 1);
    assert.deepEqual(readPixels(gl), [2, 3, 4, 5]);
    upload(new Float32Array(4));
    assert.equal(gl.getError(), gl.INVALID_OPERATION);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
    gl.bufferData(gl.PIXEL_UNPACK_BUFFER, bytes, gl.STATIC_DRAW);
    upload(2);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes, 1);
    assert.deepEqual([...bytes], [1, 3, 4, 5, 6, 6]);
});

test('a multi-draw reads its lists from their offsets', () => {
    const extension = gl.getExtension('WEBGL_multi_draw');
    useFragmentShader(gl, green);
    extension.multiDrawArraysWEBGL(gl.TRIANGLES, [9, 0], 1, Int32Array.of(3), 0, 2);
    assert.deepEqual([gl.getError(), readPixels(gl)], [gl.INVALID_OPERATION, [0, 0, 0, 0]]);
    extension.multiDrawArraysWEBGL(gl.TRIANGLES, [9, 0], 1, Int32Array.of(3), 0, 1);
    assert.deepEqual([gl.getError(), readPixels(gl)], [gl.NO_ERROR, [0, 255, 0, 255]]);
});

test('a conversion may make calls of its own', () => {
    const two = {valueOf: () => (gl.viewport(7, 7, 7, 7), 2)};
    gl.scissor(1, two, 3, two);
    assert.deepEqual([...gl.getParameter(gl.SCISSOR_BOX)], [1, 2, 3, 2]);
});

test('detached memory is empty, even if a conversion detaches it', () => {
    for (const View of [Uint8Array, DataView]) {
        const view = new View(new ArrayBuffer(1 << 20));
        gl.bufferData(gl.ARRAY_BUFFER, view, {valueOf: () => (detach(view.buffer), gl.STATIC_DRAW)});
        for (const source of [view, view.buffer]) gl.bufferSubData(gl.ARRAY_BUFFER, 0, source);
        assert.deepEqual([gl.getError(), bufferContents()], [gl.NO_ERROR, []]);
    }
    const pixels = new Uint8Array(1 << 20);
    gl.readPixels(0, 0, 4, {valueOf: () => (detach(pixels.buffer), 4)}, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    assert.equal(gl.getError(), gl.INVALID_OPERATION);
});

test('a conversion may destroy the context', () => {
    const destroying = {valueOf: () => (gl.getExtension('STACKGL_destroy_context').destroy(), 1)};
    assert.equal(gl.getParameter(destroying), null);
    assert.ok(gl.isContextLost());
});

test('a warning says why a call failed, and a context gives only so many', () => {
    gl.vertexAttribPointer(0, 1, gl.FLOAT, false, 6, 0);
    assert.match(warnings[0], /^WebGL: INVALID_OPERATION: vertexAttribPointer: stride is 6/);
    for (let i = 0; i < 1000; ++i) gl.enable(0);
    assert.equal(warnings.length, 33);
    assert.match(warnings.at(-1), /too many errors/);
});

test('binds and uniforms take effect in order, and their warnings come by the time the script yields', async () => {
    const other = makeContext(), buffers = Array.from({length: 3000}, () => gl.createBuffer());
    for (const buffer of buffers) gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bindTexture(0, null);
    assert.equal(other.getError(), gl.NO_ERROR);
    other.bindBuffer(gl.ARRAY_BUFFER, buffers[0]);
    await null;
    assert.deepEqual(warnings.map((text) => text.split(': ')[2]), ['bindTexture', 'bindBuffer']);
    assert.equal(gl.getParameter(gl.ARRAY_BUFFER_BINDING), buffers.at(-1));

    const program = gl.createProgram();
    gl.bindTexture(0, null);
    assert.deepEqual([gl.getAttachedShaders(program), gl.getError()], [[], gl.INVALID_ENUM]);
});

test('no arguments make a call do worse than throw a TypeError', () => {
    let seed = 1;
    const pick = (list) => list[(seed = seed * 48271 % 0x7fffffff) % list.length];
    for (const type of ['webgl', 'webgl2']) {
        gl = makeContext(type, {memoryLimit: 1 << 24});
        const program = useFragmentShader(gl, 'uniform mediump vec4 u; void main() { gl_FragColor = u; }');
        const lying = (view, name) => Object.defineProperty(view, name, {value: 60});
        const odd = [
            null, undefined, NaN, -1, 2 ** 31, 2 ** 53, 1e300, 'u', [], [1, 2, 3, 4], new Array(70), {},
            new Uint8Array(64), new Float32Array(100), lying(new Int32Array(1), 'length'), new ArrayBuffer(8),
            {width: 2, height: 2, data: new Uint8Array(16)}, {width: 1e9, height: -1, data: new Uint8Array(1)},
            program, gl.getUniformLocation(program, 'u'), attachTexture(gl), gl.createBuffer(), gl.createSampler?.(),
        ];
        const plain = [0, 0, 0, 1, 1, 2, gl.TEXTURE_2D, gl.RGBA, gl.UNSIGNED_BYTE, gl.ARRAY_BUFFER, gl.STATIC_DRAW];
        const extensions = gl.getSupportedExtensions().filter((name) => !/lose|STACKGL/.test(name));
        let completed = 0;
        for (const owner of [gl, ...extensions.map((name) => gl.getExtension(name))]) {
            for (const name in owner) {
                for (let round = 0; typeof owner[name] === 'function' && round < 40; ++round) {
                    const count = owner[name].length + pick([0, 0, 1, 2, 3]);
                    try {
                        owner[name](...Array.from({length: count}, () => pick(pick([odd, plain]))));
                        ++completed;
                    } catch (error) {
                        assert.ok(error instanceof TypeError, `${name}: ${error}`);
                    }
                }
            }
        }
        assert.ok(completed > 2000);
    }
});
