// The WebGL types themselves are TypeScript's own, from lib.dom.
/// <reference lib="dom" />
/// <reference types="node" />

/** A drop-in for the npm package `gl`. Null if a side is not 1 to 16,384, or if memory is short. */
declare function lanegl(
    width: number, height: number, options: lanegl.ContextOptions & {createWebGL2Context: true},
): (lanegl.WebGL2 & lanegl.HeadlessGlMembers) | null;
declare function lanegl(
    width: number, height: number, options?: lanegl.ContextOptions): (lanegl.WebGL1 & lanegl.HeadlessGlMembers) | null;

declare namespace lanegl {
    interface ContextAttributes extends WebGLContextAttributes {
        /** Bytes that buffers and images may hold together. By default, the engine's limit. */
        memoryLimit?: number;
        /** Seconds that one batch of shader invocations may run before the context is lost. By default 5. */
        shaderTimeLimit?: number;
        /** Seconds that one call may spend drawing before the context is lost. By default there is no limit. */
        drawTimeLimit?: number;
    }

    interface ContextOptions extends ContextAttributes {
        createWebGL2Context?: boolean;
    }

    /** Four bytes a pixel, top row first, with an alpha that the colours are not multiplied by. */
    interface Image {
        width: number;
        height: number;
        data: Uint8Array | Uint8ClampedArray;
    }

    interface STACKGL_destroy_context {
        destroy(): void;
    }

    interface STACKGL_resize_drawingbuffer {
        resize(width: number, height: number): void;
    }

    type HeadlessGlMembers = STACKGL_destroy_context & STACKGL_resize_drawingbuffer;

    /** What both versions take besides what a browser's do. */
    interface Additions {
        readonly canvas: Canvas;
        getExtension(name: 'STACKGL_destroy_context'): STACKGL_destroy_context;
        getExtension(name: 'STACKGL_resize_drawingbuffer'): STACKGL_resize_drawingbuffer;
        texImage2D(...values: [...Numbers<5>, source: Image]): void;
        texSubImage2D(...values: [...Numbers<6>, source: Image]): void;
    }

    /** WebGL 2's forms that take a size and a source. */
    interface SizedUploads {
        texImage2D(...values: [...Numbers<8>, source: Image]): void;
        texImage3D(...values: [...Numbers<9>, source: Image]): void;
        texSubImage2D(...values: [...Numbers<8>, source: Image]): void;
        texSubImage3D(...values: [...Numbers<10>, source: Image]): void;
    }
    type Numbers<Count, SoFar extends number[] = []> =
        SoFar['length'] extends Count ? SoFar : Numbers<Count, [...SoFar, number]>;

    type WebGL1 = Additions & globalThis.WebGLRenderingContext;
    type WebGL2 = Additions & SizedUploads & globalThis.WebGL2RenderingContext;

    interface CanvasMembers {
        getContext(type: 'webgl' | 'experimental-webgl', attributes?: ContextAttributes): WebGL1 | null;
        getContext(type: 'webgl2', attributes?: ContextAttributes): WebGL2 | null;
        getContext(type: '2d' | 'bitmaprenderer' | 'webgpu', attributes?: unknown): null;
        getContext(type: string, attributes?: ContextAttributes): WebGL1 | WebGL2 | null;
        /** `quality` is from 0 to 1. Throws if the context is lost. */
        toBuffer(type?: 'image/png' | 'image/jpeg', options?: {quality?: number}): Buffer;
        /** The same file, of the picture as it is at the call. Other threads draw and encode it. */
        toBufferAsync(type?: 'image/png' | 'image/jpeg', options?: {quality?: number}): Promise<Buffer>;
        /** As an OffscreenCanvas's. Rejects if the canvas has no pixels, or the context is lost. */
        convertToBlob(options?: ImageEncodeOptions): Promise<Blob>;
    }

    /** What the canvas shares with a canvas element. */
    type ElementMembers = Pick<HTMLCanvasElement,
        'width' | 'height' | 'clientWidth' | 'clientHeight' | 'toDataURL' | 'toBlob' | keyof EventTarget>;

    /** Members that do not exist. A library that asks for an element takes `never`, and a script cannot call it. */
    type Lacking<Names extends PropertyKey> = {readonly [Name in Names]: never};

    /** It holds the text that is written to it, and has no effect. */
    type Style = {[Name in keyof CSSStyleDeclaration]: CSSStyleDeclaration[Name] extends string ? string : never};

    interface Canvas extends CanvasMembers, ElementMembers,
        Lacking<Exclude<keyof HTMLCanvasElement, keyof CanvasMembers | keyof ElementMembers | 'style'>> {
        readonly style: Style;
    }

    const createContext: typeof lanegl;

    /** By default 300 x 150. Throws a RangeError if a side is not 0 to 16,384. */
    function createCanvas(width?: number, height?: number): Canvas;

    /** Reads PNG, JPEG, WebP, AVIF, KTX2, GIF, BMP, TIFF or TGA. Throws for a damaged or unknown file. */
    function decodeImage(file: ArrayBufferView | ArrayBufferLike): Image & {data: Uint8ClampedArray};

    /** Defines the browser's globals that three.js and other libraries need, where they are missing. */
    function installGlobals(): void;

    /** Gives WebGL to the canvas of a DOM implementation. */
    class CanvasBinding {
        constructor(canvas: {width: number, height: number, dispatchEvent?(event: Event): boolean});
        getContext: CanvasMembers['getContext'];
        toBuffer: Canvas['toBuffer'];
        toBufferAsync: Canvas['toBufferAsync'];
        toDataURL: Canvas['toDataURL'];
        toBlob: Canvas['toBlob'];
        convertToBlob: Canvas['convertToBlob'];
        /** After the canvas's width or height has been set. */
        resize(): void;
        /** Clears the drawing buffer as showing it would, unless preserveDrawingBuffer is set. */
        composite(): void;
        /** Throws if the context is lost. */
        readImage(): Image & {data: Uint8ClampedArray};
    }

    /** All of the classes below, by name. */
    const interfaces: Record<string, Function>;

    const WebGLActiveInfo: typeof globalThis.WebGLActiveInfo;
    const WebGLBuffer: typeof globalThis.WebGLBuffer;
    const WebGLContextEvent: typeof globalThis.WebGLContextEvent;
    const WebGLFramebuffer: typeof globalThis.WebGLFramebuffer;
    const WebGLObject: new () => {label: string};
    const WebGLProgram: typeof globalThis.WebGLProgram;
    const WebGLQuery: typeof globalThis.WebGLQuery;
    const WebGLRenderbuffer: typeof globalThis.WebGLRenderbuffer;
    const WebGLRenderingContext: typeof globalThis.WebGLRenderingContext;
    const WebGL2RenderingContext: typeof globalThis.WebGL2RenderingContext;
    const WebGLSampler: typeof globalThis.WebGLSampler;
    const WebGLShader: typeof globalThis.WebGLShader;
    const WebGLShaderPrecisionFormat: typeof globalThis.WebGLShaderPrecisionFormat;
    const WebGLSync: typeof globalThis.WebGLSync;
    const WebGLTexture: typeof globalThis.WebGLTexture;
    const WebGLTransformFeedback: typeof globalThis.WebGLTransformFeedback;
    const WebGLUniformLocation: typeof globalThis.WebGLUniformLocation;
    const WebGLVertexArrayObject: typeof globalThis.WebGLVertexArrayObject;
}

export = lanegl;
