// Runs each example, and so the unmodified library that it uses.
'use strict';

const assert = require('node:assert/strict');
const {spawnSync} = require('node:child_process');
const {mkdtempSync, readFileSync, rmSync} = require('node:fs');
const {tmpdir} = require('node:os');
const {join} = require('node:path');
const {test, after} = require('node:test');

const {decodeImage} = require('lanegl');

const folder = mkdtempSync(join(tmpdir(), 'lanegl-'));
after(() => rmSync(folder, {recursive: true}));

/** Returns the picture's colour at a place, given as fractions of its size from the top left. */
function run(example) {
    const output = join(folder, `${example}.png`);
    const {status, stderr} = spawnSync(process.execPath, [join(__dirname, '../examples', example), output]);
    assert.deepEqual([status, `${stderr}`], [0, '']);
    const {width, height, data} = decodeImage(readFileSync(output));
    return (x, y) => {
        const index = 4 * (Math.floor(y * height) * width + Math.floor(x * width));
        return [...data.subarray(index, index + 4)];
    };
}

const assertNear = (actual, expected, tolerance) =>
    assert.ok(expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance), `${actual} is not ${expected}`);

const background = [25.5, 25.5, 30.6, 255];

test('the packed vertex interpolates its normalized attributes', () => {
    const colorAt = run('packed_vertex.js');
    // At (0, 0) the top vertex weighs 8/17 and the others 9/34 each.
    assertNear(colorAt(0.5, 0.5), [127.5, 255 * 8 / 17, 127.5, 255], 2);
    // At (0.45, -0.8), a quarter of the left vertex and three of the right.
    assertNear(colorAt(0.725, 0.897), [255 * 0.75, 0, 255 * 0.65, 255], 2);
    assert.deepEqual(colorAt(0.1, 0.1), [0, 0, 0, 0]);
});

test('regl draws instances', () => {
    const colorAt = run('regl.js');
    for (const [x, angle] of [[0.85, 0], [0.15, Math.PI]])
        assertNear(colorAt(x, 0.5), [0, 2.1, 4.2].map((phase) => 255 * (0.55 + 0.45 * Math.cos(angle + phase))), 1);
    assertNear(colorAt(0.5, 0.5), background, 1);
});

test('twgl.js draws a torus with both colours of its texture', () => {
    const colorAt = run('twgl.mjs');
    assertNear(colorAt(0.5, 0.5), background, 1);
    const ring = Array.from({length: 40}, (_, i) => colorAt(0.5 + 0.28 * Math.cos(i), 0.5 + 0.22 * Math.sin(i)));
    assert.ok(ring.some(([red, , blue]) => red > 150 && blue === red));
    assert.ok(ring.some(([red, , blue]) => red > 150 && blue < 40));
});

test('three.js draws a textured GLB with shadows and an environment map', () => {
    const colorAt = run('three.mjs');
    assert.deepEqual(colorAt(0.02, 0.02), [0x30, 0x34, 0x3c, 255]);
    // As Chromium draws the floor in the sun, the floor in shadow, which only the environment lights, and the tea.
    assertNear(colorAt(0.9, 0.8), [183, 185, 189, 255], 4);
    assertNear(colorAt(0.78, 0.645), [146, 151, 160, 255], 4);
    assertNear(colorAt(0.6, 0.675), [168, 180, 87, 255], 10);
    const pattern = Array.from({length: 60}, (_, i) => colorAt(0.44 + i / 400, 0.5));
    assert.ok(pattern.some(([red, , blue]) => blue > red + 80) && pattern.some(([red]) => red > 170));
});
