// Times one frame of 10,000 small draws from JavaScript and from C++, turn about, and checks that the pixels agree.
//     node small_draws.mjs PATH_OF_node_small_draws [FRAMES]
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import {createInterface} from 'node:readline';
import {setTimeout as sleep} from 'node:timers/promises';

import {createContext} from 'lanegl';

import {median} from './median.mjs';
import * as scene from './small_draws_scene.mjs';

const {width, height, textureSide} = scene;
const [program, frames = '200'] = process.argv.slice(2);
const warmUpFrames = 10, framesPerTurn = 10;

/** @param {string} folder */
function writeScene(folder) {
    /** @type {(name: string, contents: string | NodeJS.ArrayBufferView) => void} */
    const write = (name, contents) => writeFileSync(join(folder, name), contents);
    write('vertex', scene.vertexSource);
    write('props', scene.props);
    scene.materials.forEach((source, i) => write(`material${i}`, source));
    scene.textures.forEach((texels, i) => write(`texture${i}`, texels));
    scene.shapes.forEach(({positions}, i) => write(`shape${i}`, positions));
    scene.shapes.forEach(({indices}, i) => write(`shape${i}indices`, indices));
}

const gl = createContext(width, height, {createWebGL2Context: true}) ?? assert.fail('there is no context');

const materials = scene.materials.map((fragmentSource) => {
    const program = gl.createProgram();
    for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
        const shader = /** @type {WebGLShader} */ (gl.createShader(type));
        gl.shaderSource(shader, type === gl.VERTEX_SHADER ? scene.vertexSource : fragmentSource);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return {program, model: gl.getUniformLocation(program, 'model'), tint: gl.getUniformLocation(program, 'tint')};
});

const textures = scene.textures.map((texels) => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, textureSide, textureSide, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    gl.generateMipmap(gl.TEXTURE_2D);
    return texture;
});

const shapes = scene.shapes.map(({positions, indices}) => {
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    for (const target of [gl.ARRAY_BUFFER, gl.ELEMENT_ARRAY_BUFFER]) {
        gl.bindBuffer(target, gl.createBuffer());
        gl.bufferData(target, target === gl.ARRAY_BUFFER ? positions : indices, gl.STATIC_DRAW);
    }
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
    return {array, indices: indices.length};
});

const props = Array.from({length: scene.props.length / scene.floatsPerProp}, (_, i) => {
    const numbers = scene.props.subarray(i * scene.floatsPerProp);
    return {
        model: numbers.subarray(0, 16),
        tint: numbers.subarray(16, 19),
        material: materials[numbers[19]],
        texture: textures[numbers[20]],
        shape: shapes[numbers[21]],
    };
});

const pixels = Buffer.alloc(4 * width * height);
gl.enable(gl.DEPTH_TEST);
gl.enable(gl.CULL_FACE);

/** Returns milliseconds on the clock and on the processors. */
function drawFrame() {
    const start = performance.now(), processorStart = process.cpuUsage();
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    let previous;
    for (const prop of props) {
        const {material, shape} = prop;
        if (previous?.material !== material) gl.useProgram(material.program);
        if (previous?.texture !== prop.texture) gl.bindTexture(gl.TEXTURE_2D, prop.texture);
        gl.uniformMatrix4fv(material.model, false, prop.model);
        gl.uniform3fv(material.tint, prop.tint);
        gl.bindVertexArray(shape.array);
        gl.drawElements(gl.TRIANGLES, shape.indices, gl.UNSIGNED_SHORT, 0);
        previous = prop;
    }
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const {user, system} = process.cpuUsage(processorStart);
    return [performance.now() - start, (user + system) / 1000];
}

const folder = mkdtempSync(join(tmpdir(), 'lanegl-'));
process.on('exit', () => rmSync(folder, {recursive: true}));
writeScene(folder);
const child = spawn(resolve(program), {cwd: folder, stdio: ['pipe', 'pipe', 'inherit']});
const answers = createInterface(child.stdout)[Symbol.asyncIterator]();

/** @type {number[][]} */
const fromScript = [], /** @type {number[][]} */ fromNative = [];
while (fromScript.length < warmUpFrames + Number(frames)) {
    for (let i = 0; i < framesPerTurn; ++i) fromScript.push(drawFrame());
    await sleep(5);  // until idle threads stop spinning
    child.stdin.write('\n'.repeat(framesPerTurn));
    for (let i = 0; i < framesPerTurn; ++i) fromNative.push((await answers.next()).value.split(' ').map(Number));
    await sleep(5);
}
child.stdin.end();
await once(child, 'close');
assert.equal(gl.getError(), gl.NO_ERROR);
assert.ok(pixels.some((byte) => byte > 0) && pixels.equals(readFileSync(join(folder, 'pixels'))), 'the frames differ');

['Clock', 'Processor'].forEach((kind, column) => {
    const [script, native] =
        [fromScript, fromNative].map((rows) => median(rows.slice(warmUpFrames).map((row) => row[column])));
    const figures = `JavaScript ${script.toFixed(2)} ms, C++ ${native.toFixed(2)} ms`;
    console.log(`${kind} time of the median frame: ${figures}, ratio ${(script / native).toFixed(2)}`);
});
