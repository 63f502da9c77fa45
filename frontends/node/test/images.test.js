// The files are put together here from each format's specification. tests/cli/image_forms_test.cpp has those that take
// an encoder: TIFF, and the forms of JPEG.
'use strict';

const assert = require('node:assert/strict');
const {readFileSync} = require('node:fs');
const {test} = require('node:test');
const {deflateSync, gzipSync} = require('node:zlib');

const {decodeImage, installGlobals} = require('lanegl');
const {makeContext, readPixels, clearTo, attachTexture} = require('./support');

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));
const little = (length, ...values) => values.flatMap((value) => Array.from({length}, (_, i) => value >> 8 * i & 255));
const big = (length, ...values) => values.flatMap((value) => little(length, value).reverse());

// A picture is written as its rows, with a letter for each pixel.
const colors = {
    r: [255, 0, 0, 255], g: [0, 255, 0, 255], b: [0, 0, 255, 255], y: [255, 255, 0, 255], k: [0, 0, 0, 255],
    w: [255, 255, 255, 255], R: [255, 0, 0, 0], K: [0, 0, 0, 0], W: [255, 255, 255, 0],
};
const picture = 'rgb/ykw';
const letters = 'rgbykw';
const upsideDown = 'ykwrgb';

const each = (text, encode) => [...text].flatMap((letter) => encode(...colors[letter]));
const rgb = (text) => each(text, (r, g, b) => [r, g, b]);
const bgr = (text) => each(text, (r, g, b) => [b, g, r]);
const bgra = (text) => each(text, (r, g, b, a) => [b, g, r, a]);
const bgr0 = (text) => each(text, (r, g, b) => [b, g, r, 0]);
const packed = (text, red, green, blue) =>
    each(text, (r, g, b) => little(4, (r && red) | (g && green) | (b && blue)).slice(0, red > 0xFFFF ? 4 : 2));

function spell({width, data}) {
    const letterAt = (i) => Object.keys(colors).find((key) => colors[key].every((v, c) => v === data[4 * i + c]));
    return Array.from({length: data.length / 4}, (_, i) => (i && i % width === 0 ? '/' : '') + (letterAt(i) ?? '?'))
        .join('');
}

/** Each form is a file that ends with its pixels and then `trailer` bytes, and what it shows if not `picture`. */
function testForms(format, forms, trailer = 0) {
    for (const [name, [file, expected = picture]] of Object.entries(forms)) {
        test(`${format}: ${name}`, () => {
            assert.equal(spell(decodeImage(file)), expected);
            for (let length = 0; length < file.length - trailer; ++length)
                assert.throws(() => decodeImage(file.subarray(0, length)), /cut short|not a PNG/, `${length} bytes`);
        });
    }
}

function tga(type, bits, descriptor, data, {map = [], mapBits = 0, first = 0, size = [3, 2]} = {}) {
    const entries = mapBits && map.length * 8 / mapBits;
    return bytes([2, Number(mapBits > 0), type, ...little(2, first, entries), mapBits, ...little(2, 0, 0, ...size)],
        [bits, descriptor], 'id', map, data);
}

const fromTop = 32, fromRight = 16;
testForms('TGA', {
    'from the bottom left': [tga(2, 24, 0, bgr(upsideDown))],
    'from the top left': [tga(2, 24, fromTop, bgr(letters))],
    'from the top right': [tga(2, 24, fromTop | fromRight, bgr('bgrwky'))],
    'from the bottom right': [tga(2, 24, fromRight, bgr('wkybgr'))],
    '16 bits': [tga(2, 16, fromTop, packed(letters, 0x7C00, 0x3E0, 0x1F))],
    'alpha': [tga(2, 32, fromTop | 8, bgra('Rgbykw')), 'Rgb/ykw'],
    'a fourth byte that is not alpha': [tga(2, 32, fromTop, bgr0(letters))],
    'grey': [tga(3, 8, fromTop, [0, 255, 0, 255, 255, 0]), 'kwk/wwk'],
    'runs of grey and alpha': [tga(11, 16, fromTop | 8, [0x82, 255, 0, 0x82, 0, 255]), 'WWW/kkk'],
    'a run across rows': [tga(10, 24, fromTop, [0x83, ...bgr('r'), 1, ...bgr('gb')]), 'rrr/rgb'],
    'a colour map': [tga(1, 8, 0, [3, 4, 5, 0, 1, 2], {map: bgr(letters), mapBits: 24})],
    'a colour map that starts at 7':
        [tga(9, 8, fromTop, [0x82, 8, 0x82, 7], {map: bgra('Rg'), mapBits: 32, first: 7}), 'ggg/RRR'],
    'a colour map that is not used': [tga(2, 24, fromTop, bgr(letters), {map: bgr('ww'), mapBits: 24})],
});

/** The last of the rows is not padded. */
function bmp(bits, rows, {header = 40, compression = 0, masks = [], palette = [], gap = 0, size = [3, 2]} = {}) {
    const info = header === 12 ? bytes(little(4, 12), little(2, ...size, 1, bits)) :
        bytes(little(4, header, ...size), little(2, 1, bits), little(4, compression, 0, 0, 0, palette.length / 4, 0),
            little(4, ...masks));
    const head = bytes(info, Buffer.alloc(Math.max(header - info.length, 0)), palette, Buffer.alloc(gap));
    const data = bytes(...rows.map((row, y) => bytes(row, Buffer.alloc(y < rows.length - 1 ? -row.length & 3 : 0))));
    return bytes('BM', little(4, 14 + head.length + data.length, 0, 14 + head.length), head, data);
}

const rowsOf = (encode, ...masks) => [encode('ykw', ...masks), encode('rgb', ...masks)];
const masked = (bits, header, ...masks) => bmp(bits, rowsOf(packed, ...masks), {header, compression: 3, masks});
const palette = bgr0(letters);
const bgraMasks = [0xFF0000, 0xFF00, 0xFF, 0xFF000000];
testForms('BMP', {
    'from the bottom': [bmp(24, rowsOf(bgr))],
    'from the top, after a gap': [bmp(24, rowsOf(bgr).reverse(), {size: [3, -2], gap: 5})],
    '1 bit': [bmp(1, [[0x20], [0xC0]], {palette: bgr0('rg')}), 'ggr/rrg'],
    '4 bits under OS/2': [bmp(4, [[0x34, 0xF0], [0x01, 0x20]], {header: 12, palette: bgr(letters.padEnd(16, 'w'))})],
    '8 bits, with an index past the palette': [bmp(8, [[3, 200, 5], [0, 1, 2]], {palette})],
    '5-5-5': [bmp(16, rowsOf(packed, 0x7C00, 0x3E0, 0x1F))],
    '5-6-5': [masked(16, 40, 0xF800, 0x7E0, 0x1F)],
    '5-6-5 in a header of 56 bytes': [masked(16, 56, 0xF800, 0x7E0, 0x1F)],
    '10-10-10': [masked(32, 52, 0x3FF00000, 0xFFC00, 0x3FF)],
    'a fourth byte that is not alpha': [bmp(32, rowsOf(bgr0))],
    'alpha': [bmp(32, [bgra('ykw'), bgra('Rgb')], {header: 124, compression: 3, masks: bgraMasks}), 'Rgb/ykw'],
    'RLE8': [bmp(8, [[3, 3, 0, 0, 0, 3, 0, 1, 2, 0]], {compression: 1, palette}), 'rgb/yyy'],
    'RLE8 that skips pixels and overruns a row':
        [bmp(8, [[1, 0, 0, 2, 1, 1, 200, 1]], {compression: 1, palette}), 'kkg/rkk'],
    'RLE4': [bmp(4, [[3, 0x35, 0, 0, 0, 3, 0x01, 0x20]], {compression: 2, palette}), 'rgb/ywy'],
});

/** With 128 colours a code is a byte, for as long as the dictionary has not grown much. */
function gif(indices, {screen = [3, 2], frame = [0, 0, 3, 2], isInterlaced, isLocal, before = []} = {}) {
    const table = rgb(letters.padEnd(128, 'k')), hasTable = 0x86, clear = 128, end = 129;
    return bytes('GIF89a', little(2, ...screen), [isLocal ? 0 : hasTable, 0, 0], isLocal ? [] : table, before,
        ',', little(2, ...frame), [(isLocal ? hasTable : 0) | (isInterlaced ? 0x40 : 0)], isLocal ? table : [],
        [7, indices.length + 2, clear, ...indices, end, 0], ';');
}

const inOrder = [0, 1, 2, 3, 4, 5];
testForms('GIF', {
    'a global palette': [gif(inOrder)],
    'a local palette, after a comment': [gif(inOrder, {isLocal: true, before: bytes('!\xFE\x02hi\0')})],
    'a transparent colour': [gif(inOrder, {before: bytes('!\xF9\x04\x01\0\0\x01\0')}), 'rKb/ykw'],
    'interlaced': [gif([0, 4, 2, 1, 3, 5], {screen: [1, 6], frame: [0, 0, 1, 6], isInterlaced: true}), 'r/g/b/y/k/w'],
    'a frame inside the screen': [gif([0], {frame: [1, 1, 1, 1]}), 'KKK/KrK'],
    'a screen of no size': [gif(inOrder, {screen: [0, 0]})],
}, 1);

function chunk(type, data) {
    const checked = bytes(type, data);
    // A gzip file ends with the same CRC, and a length.
    return bytes(big(4, data.length), checked, gzipSync(checked).subarray(-8, -4).reverse());
}

const pngOf = (bits, type, ...chunks) =>
    bytes('\x89PNG\r\n\x1A\n', chunk('IHDR', [...big(4, 3, 2), bits, type, 0, 0, 0]), ...chunks, chunk('IEND', []));
const damaged = (part) => bytes(part.subarray(0, -1), [part.at(-1) ^ 1]);
const scanlines = bytes([0], rgb('rgb'), [0], rgb('ykw'));
const stream = deflateSync(scanlines);
const indexed = (...chunks) => pngOf(4, 3, ...chunks, chunk('IDAT', deflateSync(bytes([0, 1, 0x20, 0, 0x34, 0x50]))));
const plte = chunk('PLTE', rgb(letters));

testForms('PNG', {
    'a wrong Adler sum': [pngOf(8, 2, chunk('IDAT', damaged(stream)))],
    'no Adler sum': [pngOf(8, 2, chunk('IDAT', stream.subarray(0, -4)))],
    'more data than pixels': [pngOf(8, 2, chunk('IDAT', deflateSync(bytes(scanlines, scanlines))))],
    'damaged text': [pngOf(8, 2, damaged(chunk('tEXt', 'a\0b')), chunk('IDAT', stream))],
    'a palette that is not used': [pngOf(8, 2, chunk('PLTE', [1, 2]), chunk('IDAT', stream))],
    'a long palette': [indexed(chunk('PLTE', rgb(letters.padEnd(40, 'k'))))],
    'a stray byte in the palette': [indexed(chunk('PLTE', [...rgb(letters), 0]))],
    'more alphas than colours': [indexed(plte, chunk('tRNS', [0, ...Array(9).fill(255)])), 'Rgb/ykw'],
    'damaged alphas': [indexed(plte, damaged(chunk('tRNS', [0])))],
}, 12);

test('PNG: damage to the pixels or the palette is an error', () => {
    assert.throws(() => decodeImage(pngOf(8, 2, damaged(chunk('IDAT', stream)))), /CRC/);
    assert.throws(() => decodeImage(indexed(damaged(plte))), /CRC/);
});

test('a size is refused from the header', () => {
    const size = [16385, 16385];
    for (const file of [tga(10, 24, 0, [], {size}), bmp(8, [], {compression: 1, size}), gif([], {screen: size})])
        assert.throws(() => decodeImage(file), /16385x16385, but a side must have 1 to 16384 pixels/);
});

/** Twice as wide as it is high, and red in its top left corner. */
function plainJpeg() {
    const gl = makeContext('webgl2', {}, 16, 8);
    clearTo(gl, 0, 0, 1, 1);
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(0, 4, 8, 4);
    clearTo(gl, 1, 0, 0, 1);
    return gl.canvas.toBuffer('image/jpeg');
}

const spliced = (file, at, removed, ...parts) => bytes(file.subarray(0, at), ...parts, file.subarray(at + removed));

test('JPEG: flaws that cost no pixel are forgiven', () => {
    const file = plainJpeg();
    const scan = file.indexOf(bytes('\xFF\xDA'));
    const flawed = {
        'zeros for the spectral selection': spliced(file, scan + file.readUInt16BE(scan + 2) - 1, 3, [0, 0, 0]),
        'padding between segments': spliced(file, scan, 0, [0, 0, 0]),
        'padding before the end': spliced(file, file.length - 2, 0, Buffer.alloc(40)),
        'bytes after the end': bytes(file, 'trailer'),
        'JFIF 2': spliced(file, file.indexOf('JFIF') + 5, 1, [2]),
    };
    for (const [name, odd] of Object.entries(flawed)) assert.deepEqual(decodeImage(odd), decodeImage(file), name);
    assert.throws(() => decodeImage(spliced(file, file.length - 12, 10)), /cut short/);
});

function exif(orientation, order = big) {
    const make = [...order(2, 271, 2), ...order(4, 1, 0)];
    return bytes(order === big ? 'MM' : 'II', order(2, 42), order(4, 8), order(2, 2), make,
        order(2, 274, 3), order(4, 1), order(2, orientation, 0), order(4, 0));
}

const turnedPng = (data) => pngOf(8, 2, chunk('eXIf', data), chunk('IDAT', stream));

test('a PNG follows each EXIF orientation, in either byte order, and ignores other values', () => {
    const shown =
        [picture, picture, 'bgr/wky', 'wky/bgr', 'ykw/rgb', 'ry/gk/bw', 'yr/kg/wb', 'wb/kg/yr', 'bw/gk/ry', picture];
    for (const order of [big, little])
        assert.deepEqual(shown.map((_, value) => spell(decodeImage(turnedPng(exif(value, order))))), shown);
    for (let length = 0; length < 30; ++length)
        assert.equal(spell(decodeImage(turnedPng(exif(6).subarray(0, length)))), picture);
});

test('a JPEG follows its EXIF orientation, whatever segment comes first', () => {
    const segment = (data) => bytes('\xFF\xE1', big(2, data.length + 2), data);
    const {width, height, data} =
        decodeImage(spliced(plainJpeg(), 2, 0, segment(bytes('XMP')), segment(bytes('Exif\0\0', exif(6)))));
    assert.deepEqual([width, height], [8, 16]);
    const corners = [0, 7, 120, 127];
    assert.deepEqual(corners.map((pixel) => data[4 * pixel] > 128), [false, true, false, false]);
});

test('imageOrientation leaves the EXIF orientation in force, as in Chromium', async () => {
    installGlobals();
    const gl = makeContext();
    attachTexture(gl);
    const shown = async (imageOrientation) => {
        const bitmap = await globalThis.createImageBitmap(new Blob([turnedPng(exif(6))]), {imageOrientation});
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
        return spell({width: bitmap.width, data: readPixels(gl, bitmap.width, bitmap.height)});
    };
    for (const value of [undefined, 'from-image', 'none']) assert.equal(await shown(value), 'yr/kg/wb');
    assert.equal(await shown('flipY'), 'wb/kg/yr');
    await assert.rejects(shown('sideways'), TypeError);
});

test('WebP: an animation shows its first frame', () => {
    const part = (type, data) => bytes(type, little(4, data.length), data, Buffer.alloc(data.length % 2));
    // Lossless and 1 x 1, with five prefix codes of one symbol each: green, red, blue, alpha and distance.
    const still = ([r, g, b, a]) => {
        const bits = [g, r, b, a, 0].reduceRight((rest, symbol) => rest << 11n | BigInt(symbol << 3 | 5), 0n) << 3n;
        return part('VP8L', bytes([0x2F, 0, 0, 0, 0], Buffer.from(BigUint64Array.of(bits).buffer)));
    };
    const frame = (color) => part('ANMF', bytes(Buffer.alloc(16), still(color)));
    const file = part('RIFF', bytes('WEBP', part('VP8X', bytes([2], Buffer.alloc(9))), part('ANIM', Buffer.alloc(6)),
        frame(colors.y), frame(colors.b)));
    assert.equal(spell(decodeImage(file)), 'y');
    assert.throws(() => decodeImage(file.subarray(0, 70)), /WebP/);
});

test('AVIF', () => {
    const file = readFileSync(`${__dirname}/../../../tests/install/models/green.avif`);
    assert.equal(spell(decodeImage(file)), 'gg/gg');
    assert.throws(() => decodeImage(file.subarray(0, -9)), /AVIF: the file is cut short/);
});
