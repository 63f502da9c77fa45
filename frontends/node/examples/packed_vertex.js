// A DataView packs each vertex into 20 bytes, and vertexAttribPointer describes them, as on MDN's page for that call.
//     node packed_vertex.js [OUT.png]
'use strict';

const {writeFileSync} = require('node:fs');

const createContext = require('lanegl');

const vertices = [
    {position: [-0.9, -0.8, 0], normal: [-0.6, 0, 0.8], texCoord: [0, 0]},
    {position: [0.9, -0.8, 0], normal: [0.6, 0, 0.8], texCoord: [1, 0]},
    {position: [0, 0.9, 0], normal: [0, 0.6, 0.8], texCoord: [0.5, 1]},
];

const stride = 20, isLittleEndian = true;
const buffer = new ArrayBuffer(stride * vertices.length);
vertices.forEach(({position, normal, texCoord}, index) => {
    const view = new DataView(buffer, stride * index, stride);
    position.forEach((value, i) => view.setFloat32(4 * i, value, isLittleEndian));
    normal.forEach((value, i) => view.setInt8(12 + i, Math.round(value * 0x7f)));
    texCoord.forEach((value, i) => view.setUint16(16 + 2 * i, Math.round(value * 0xffff), isLittleEndian));
});

const gl = createContext(256, 256, {antialias: true});
if (!gl) throw new Error('there is no context');

gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
gl.bufferData(gl.ARRAY_BUFFER, buffer, gl.STATIC_DRAW);
gl.vertexAttribPointer(0, 3, gl.FLOAT, false, stride, 0);
gl.vertexAttribPointer(1, 4, gl.BYTE, true, stride, 12);
gl.vertexAttribPointer(2, 2, gl.UNSIGNED_SHORT, true, stride, 16);

const vertexSource = `
    attribute vec3 position, normal;
    attribute vec2 texCoord;
    varying vec3 color;
    void main() {
        color = vec3(texCoord, 0.5 + 0.5 * normal.x);
        gl_Position = vec4(position, 1.0);
    }`;
const fragmentSource = `
    varying mediump vec3 color;
    void main() { gl_FragColor = vec4(color, 1.0); }`;

const program = gl.createProgram();
for (const [type, source] of new Map([[+gl.VERTEX_SHADER, vertexSource], [gl.FRAGMENT_SHADER, fragmentSource]])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
}
['position', 'normal', 'texCoord'].forEach((name, index) => {
    gl.bindAttribLocation(program, index, name);
    gl.enableVertexAttribArray(index);
});
gl.linkProgram(program);
gl.useProgram(program);
gl.drawArrays(gl.TRIANGLES, 0, vertices.length);

writeFileSync(process.argv[2] ?? 'packed_vertex.png', gl.canvas.toBuffer('image/png'));
