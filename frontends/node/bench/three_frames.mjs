// The script that both Node.js and the browser run.
import {createViewer} from '../examples/three_scene.mjs';

const warmUpFrames = 5;

/**
 * Draws each frame from a new angle and reads it back.
 * @param {HTMLCanvasElement} canvas
 * @param {ArrayBuffer} glb
 * @param {number} frames
 */
export async function timeFrames(canvas, glb, frames) {
    const start = performance.now();
    const viewer = await createViewer(canvas, glb);
    const gl = viewer.renderer.getContext();
    const pixels = new Uint8Array(4 * canvas.width * canvas.height);
    const ends = Array.from({length: warmUpFrames + frames}, (_, frame) => {
        viewer.render(0.02 * frame);
        gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        return performance.now();
    });
    const info = /** @type {WEBGL_debug_renderer_info} */ (gl.getExtension('WEBGL_debug_renderer_info'));
    return {
        renderer: `${gl.getParameter(info.UNMASKED_RENDERER_WEBGL)}, ${gl.getParameter(gl.SAMPLES)} samples`,
        error: gl.getError(),
        untilFirstFrame: ends[0] - start,
        frameTimes: ends.slice(warmUpFrames).map((end, i) => end - ends[warmUpFrames + i - 1]),
        picture: canvas.toDataURL(),
    };
}
