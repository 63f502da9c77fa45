// Fails unless the installed npm package makes a context and clears it.
'use strict';
const assert = require('node:assert/strict');

const gl = require('lanegl')(1, 1);
gl.clearColor(1, 0.6, 0.2, 1);
gl.clear(gl.COLOR_BUFFER_BIT);
const pixel = new Uint8Array(4);
gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
assert.deepEqual([...pixel], [255, 153, 51, 255]);
