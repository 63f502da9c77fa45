// twgl.js draws a lit, chequered torus in WebGL 2.
//     node twgl.mjs [OUT.png]
import {writeFile} from 'node:fs/promises';

import {createCanvas, installGlobals} from 'lanegl';
import twgl from 'twgl.js';

installGlobals();
const canvas = createCanvas(400, 400);
const gl = canvas.getContext('webgl2');
if (!gl) throw new Error('there is no context');

const program = twgl.createProgramInfo(gl, [
    `#version 300 es
    uniform mat4 world, projection;
    in vec4 position;
    in vec3 normal;
    in vec2 texcoord;
    out vec3 direction;
    out vec2 place;
    void main() {
        direction = mat3(world) * normal;
        place = texcoord * vec2(10, 4);
        gl_Position = projection * world * position;
    }`,
    `#version 300 es
    precision highp float;
    uniform sampler2D squares;
    in vec3 direction;
    in vec2 place;
    out vec4 color;
    void main() {
        float light = 0.25 + 0.75 * max(0.0, dot(normalize(direction), normalize(vec3(1, 2, 2))));
        color = vec4(texture(squares, place).rgb * light, 1);
    }`,
]);
const torus = twgl.primitives.createTorusBufferInfo(gl, 1, 0.4, 64, 32);
const orange = [255, 140, 30, 255], white = [255, 255, 255, 255];
const squares = twgl.createTexture(gl, {src: [...orange, ...white, ...white, ...orange], minMag: gl.NEAREST});

gl.enable(gl.DEPTH_TEST);
gl.clearColor(0.1, 0.1, 0.12, 1);
gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
gl.useProgram(program.program);
twgl.setBuffersAndAttributes(gl, program, torus);
twgl.setUniforms(program, {
    squares,
    world: twgl.m4.rotateX(twgl.m4.translation([0, 0, -5]), 0.9),
    projection: twgl.m4.perspective(0.7, 1, 1, 10),
});
twgl.drawBufferInfo(gl, torus);
await writeFile(process.argv[2] ?? 'twgl.png', canvas.toBuffer('image/png'));
