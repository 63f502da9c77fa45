// three.js draws a GLB file.
//     node three.mjs [OUT.png] [MODEL.glb]
import {readFile, writeFile} from 'node:fs/promises';

import {createCanvas, installGlobals} from 'lanegl';

import {createViewer} from './three_scene.mjs';

const [output = 'three.png', model = new URL('../../../examples/models/demo.glb', import.meta.url)] =
    process.argv.slice(2);

installGlobals();
const canvas = createCanvas(960, 540);
const viewer = await createViewer(canvas, new Uint8Array(await readFile(model)).buffer);
viewer.render(0.5);
await writeFile(output, canvas.toBuffer('image/png'));
