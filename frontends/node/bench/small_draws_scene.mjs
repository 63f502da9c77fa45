// A scene graph drawn without batching: 10,000 small props, each with its own uniforms and vertex array. The program
// changes about every 40 draws and the texture every 4.

export const width = 1280, height = 720, textureSide = 64;
export const floatsPerProp = 22;  // a matrix, a tint, and the indices of a material, a texture and a shape

let seed = 1;
const random = () => (seed = seed * 48271 % 0x7fffffff) / 0x7fffffff;
/** @param {number} limit */
const below = (limit) => Math.floor(random() * limit);

export const vertexSource = `#version 300 es
    uniform mat4 model;
    in vec3 position;
    out vec3 normal;
    void main() {
        normal = position;
        gl_Position = model * vec4(position, 1);
    }`;

const colors = ['light * texel * tint', 'texel * tint', 'light * mix(texel, tint, 0.5)', 'light * texel + 0.1 * tint'];

export const materials =
    colors.map((color) => `#version 300 es
        precision highp float;
        uniform sampler2D albedo;
        uniform vec3 tint;
        in vec3 normal;
        out vec4 color;
        void main() {
            vec3 texel = texture(albedo, 0.1 * normal.xy).rgb;
            float light = 0.6 + 0.4 * normalize(normal).y;
            color = vec4(${color}, 1);
        }`);

export const textures =
    Array.from({length: 16}, () => Uint8Array.from({length: 4 * textureSide * textureSide}, () => 100 + below(156)));

/**
 * Two cones on one uneven ring.
 * @param {number} sides
 */
function gem(sides) {
    const positions = [0, 1, 0, 0, -1, 0], indices = [];
    for (let side = 0; side < sides; ++side) {
        const angle = 2 * Math.PI * side / sides, radius = 0.7 + 0.3 * random();
        const here = 2 + side, next = 2 + (side + 1) % sides;
        positions.push(radius * Math.cos(angle), 0, radius * Math.sin(angle));
        indices.push(0, here, next, 1, next, here);
    }
    return {positions: new Float32Array(positions), indices: new Uint16Array(indices)};
}

export const shapes = Array.from({length: 64}, (_, i) => gem(6 + 6 * (i % 4)));

function placeProps() {
    const across = 125, down = 80, numbers = [];
    for (let i = 0, material = 0, texture = 0; i < across * down; ++i) {
        if (below(30) === 0) material = below(materials.length);
        if (below(4) === 0) texture = below(textures.length);
        const angle = 7 * random(), cos = Math.cos(angle), sin = Math.sin(angle);
        const x = (2 * (i % across) + 1) / across - 1, y = (2 * Math.floor(i / across) + 1) / down - 1;
        numbers.push(cos / across, sin / down, 0, 0, -sin / across, cos / down, 0, 0, 0, 0, 0.1, 0, x, y, 0, 1);
        numbers.push(random(), random(), random(), material, texture, below(shapes.length));
    }
    return new Float32Array(numbers);
}

export const props = placeProps();
