import lanegl from './index.js';

export default lanegl;
export type {
    Canvas, ContextAttributes, ContextOptions, Image, STACKGL_destroy_context, STACKGL_resize_drawingbuffer, WebGL1,
    WebGL2,
} from './index.js';
export {createContext, createCanvas, decodeImage, installGlobals, CanvasBinding, interfaces} from './index.js';
export {
    WebGLActiveInfo, WebGLBuffer, WebGLContextEvent, WebGLFramebuffer, WebGLObject, WebGLProgram, WebGLQuery,
    WebGLRenderbuffer, WebGLRenderingContext, WebGL2RenderingContext, WebGLSampler, WebGLShader,
    WebGLShaderPrecisionFormat, WebGLSync, WebGLTexture, WebGLTransformFeedback, WebGLUniformLocation,
    WebGLVertexArrayObject,
} from './index.js';
