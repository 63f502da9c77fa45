// regl draws a ring of instanced triangles in WebGL 1.
//     node regl.js [OUT.png]
'use strict';

const {writeFileSync} = require('node:fs');

const createContext = require('lanegl');
const createRegl = require('regl');

const gl = createContext(400, 400, {antialias: true});
if (!gl) throw new Error('there is no context');
const regl = createRegl({gl, extensions: ['ANGLE_instanced_arrays']});

const instances = 18;
const angles = Array.from({length: instances}, (_, i) => 2 * Math.PI * i / instances);
const drawRing = regl({
    vert: `
        attribute vec2 corner;
        attribute float angle;
        varying vec3 color;
        void main() {
            color = 0.55 + 0.45 * cos(angle + vec3(0.0, 2.1, 4.2));
            gl_Position = vec4(mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * corner, 0.0, 1.0);
        }`,
    frag: `
        varying mediump vec3 color;
        void main() { gl_FragColor = vec4(color, 1.0); }`,
    attributes: {
        corner: [[0.2, 0], [0.9, -0.12], [0.9, 0.12]],
        angle: {buffer: regl.buffer(angles), divisor: 1},
    },
    count: 3,
    instances,
});

regl.clear({color: [0.1, 0.1, 0.12, 1], depth: 1});
drawRing();
writeFileSync(process.argv[2] ?? 'regl.png', gl.canvas.toBuffer('image/png'));
