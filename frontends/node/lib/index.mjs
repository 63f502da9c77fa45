import lanegl from './index.js';

export default lanegl;
export const {createContext, createCanvas, decodeImage, installGlobals, CanvasBinding, interfaces} = lanegl;
export const {
    WebGLActiveInfo, WebGLBuffer, WebGLContextEvent, WebGLFramebuffer, WebGLObject, WebGLProgram, WebGLQuery,
    WebGLRenderbuffer, WebGLRenderingContext, WebGL2RenderingContext, WebGLSampler, WebGLShader,
    WebGLShaderPrecisionFormat, WebGLSync, WebGLTexture, WebGLTransformFeedback, WebGLUniformLocation,
    WebGLVertexArrayObject,
} = interfaces;
