// The classes, against TypeScript's declarations of them, which are generated from the specifications' IDL.
'use strict';

const assert = require('node:assert/strict');
const {readFileSync} = require('node:fs');
const {test} = require('node:test');

const lanegl = require('lanegl');

const {makeContext, captureWarnings, useFragmentShader, green, attachTexture} = require('./support');

const declarations = readFileSync(require.resolve('typescript/lib/lib.dom.d.ts'), 'utf8');

/** The constants' values and the methods' fewest arguments, or null for an unknown interface. */
function declared(...names) {
    const bodies =
        names.map((name) => declarations.match(new RegExp(`^interface ${name} \\{\\n([^]*?)^\\}`, 'm'))?.[1]);
    if (bodies.includes(undefined)) return null;
    const text = bodies.join('');
    const constants = [...text.matchAll(/^ {4}readonly (\w+): (-?\d\w*);/gm)].map(([, name, value]) => [name, +value]);
    const methods = {};
    for (const [, name, parameters] of text.matchAll(/^ {4}(\w+)\((.*)\):/gm))
        methods[name] = Math.min(methods[name] ?? Infinity, parameters.match(/\w: /g)?.length ?? 0);
    return {constants: Object.fromEntries(constants), methods};
}

function defined(prototype) {
    const members = Object.entries(Object.getOwnPropertyDescriptors(prototype))
        .filter(([, {enumerable}]) => enumerable).map(([name, {value}]) => [name, value]);
    const ofType = (type) => members.filter(([, value]) => typeof value === type);
    return {
        constants: Object.fromEntries(ofType('number')),
        methods: Object.fromEntries(ofType('function').map(([name, method]) => [name, method.length])),
    };
}

for (const name of ['WebGLRenderingContext', 'WebGL2RenderingContext']) {
    test(`${name} has exactly the declared constants and methods`, () => {
        const expected = declared('WebGLRenderingContextBase', `${name}Base`, `${name}Overloads`);
        assert.deepEqual(defined(lanegl[name].prototype), expected);
        assert.deepEqual(defined(lanegl[name]).constants, expected.constants);
    });
}

test('each extension has exactly its declared members', () => {
    let compared = 0;
    for (const gl of [makeContext('webgl'), makeContext('webgl2')]) {
        for (const name of gl.getSupportedExtensions()) {
            const extension = gl.getExtension(name.toUpperCase());
            assert.equal(gl.getExtension(name), extension);
            assert.equal(`${extension}`, `[object ${name}]`);
            for (const member in extension) assert.notEqual(extension[member], undefined, member);
            const expected = declared(name);
            if (!expected) continue;
            assert.deepEqual(defined(Object.getPrototypeOf(extension)), expected, name);
            ++compared;
        }
        assert.equal(gl.getExtension('constructor'), null);
    }
    assert.ok(compared > 40);
});

test('an ES module sees the same exports', async () => {
    const {default: main, ...named} = await import('lanegl');
    assert.equal(main, lanegl);
    assert.deepEqual(named, {...lanegl});
});

test('only the event can be constructed', () => {
    for (const [name, Type] of Object.entries(lanegl.interfaces))
        if (name !== 'WebGLContextEvent') assert.throws(() => new Type(), TypeError, name);
    assert.equal(new lanegl.WebGLContextEvent('a', {statusMessage: 'b'}).statusMessage, 'b');
});

test('a method refuses any other receiver', () => {
    const gl1 = makeContext('webgl'), gl2 = makeContext('webgl2');
    assert.ok(gl2 instanceof lanegl.WebGL2RenderingContext && !(gl2 instanceof lanegl.WebGLRenderingContext));
    for (const receiver of [gl1, Object.create(gl2), {}, null, 1]) {
        assert.throws(() => gl2.clear.call(receiver, 0), /Illegal invocation/);
        assert.throws(() => gl2.bufferData.call(receiver, 0, 0, 0), /Illegal invocation/);
    }
});

test('queries give the types that WebGL specifies', () => {
    const gl = makeContext();
    const program = useFragmentShader(gl, `#version 300 es
        precision highp float;
        uniform Block { vec4 member; };
        uniform bvec2 flags;
        uniform uvec2 counts;
        out vec4 color;
        void main() { color = member + vec4(flags, counts); }`);
    const uniform = (name) => gl.getUniform(program, gl.getUniformLocation(program, name));
    const indices = gl.getUniformIndices(program, ['member']);
    const blockMembers = gl.getActiveUniformBlockParameter(program, 0, gl.UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES);
    for (const [actual, expected] of [
        [gl.getParameter(gl.VIEWPORT), Int32Array.of(0, 0, 4, 4)],
        [gl.getParameter(gl.DEPTH_RANGE), Float32Array.of(0, 1)],
        [gl.getParameter(gl.COLOR_WRITEMASK), [true, true, true, true]],
        [gl.getParameter(gl.COMPRESSED_TEXTURE_FORMATS), new Uint32Array()],
        [gl.getParameter(gl.DEPTH_TEST), false],
        [gl.getParameter(gl.FRAMEBUFFER_BINDING), null],
        [gl.getInternalformatParameter(gl.RENDERBUFFER, gl.RGBA8, gl.SAMPLES), Int32Array.of(4)],
        [gl.getVertexAttrib(1, gl.CURRENT_VERTEX_ATTRIB), Float32Array.of(0, 0, 0, 1)],
        [uniform('flags'), [false, false]],
        [uniform('counts'), Uint32Array.of(0, 0)],
        [gl.getActiveUniforms(program, indices, gl.UNIFORM_TYPE), [gl.FLOAT_VEC4]],
        [blockMembers, Uint32Array.from(indices)],
        [gl.getUniformLocation(program, 'absent'), null],
        [gl.getProgramInfoLog(program), ''],
        [gl.isProgram(program), true],
    ]) assert.deepEqual(actual, expected);

    const info = gl.getActiveAttrib(program, 0);
    assert.ok(info instanceof lanegl.WebGLActiveInfo);
    assert.deepEqual([info.name, info.type, info.size], ['p', gl.FLOAT_VEC4, 1]);
    const format = gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl.HIGH_FLOAT);
    assert.ok(format instanceof lanegl.WebGLShaderPrecisionFormat);
    assert.deepEqual([format.rangeMin, format.rangeMax, format.precision], [127, 127, 23]);
});

test('a refused query gives null', (t) => {
    captureWarnings(t);
    const gl = makeContext(), foreign = useFragmentShader(makeContext(), green);
    for (const result of [gl.getProgramInfoLog(foreign), gl.getAttachedShaders(foreign), gl.getParameter(0)])
        assert.equal(result, null);
});

test('a query gives back the very object, even a deleted one', () => {
    const gl = makeContext();
    const texture = attachTexture(gl), framebuffer = gl.getParameter(gl.FRAMEBUFFER_BINDING);
    assert.ok(texture instanceof lanegl.WebGLTexture && texture instanceof lanegl.WebGLObject);
    assert.equal(gl.getParameter(gl.TEXTURE_BINDING_2D), texture);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.deleteTexture(texture);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    const name = gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME;
    assert.equal(gl.getFramebufferAttachmentParameter(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, name), texture);
});
