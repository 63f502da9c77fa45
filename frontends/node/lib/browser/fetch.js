// `fetch` and `Request` for relative URLs and files. Node's own `fetch` serves the network.
'use strict';

const {Blob, Buffer} = require('node:buffer');
const {createReadStream} = require('node:fs');
const {stat} = require('node:fs/promises');
const {extname} = require('node:path');
const {URL} = require('node:url');

const {nodeGlobal} = require('./node_globals');
const {findBlob} = require('./object_urls');
const {resolveUrl, findFile} = require('./site');

const {fetch: nodeFetch, Request: NodeRequest, Response} = nodeGlobal;

/** @type {Record<string, string | undefined>} */
const mediaTypes = {
    '.avif': 'image/avif', '.bmp': 'image/bmp', '.css': 'text/css', '.geojson': 'application/geo+json',
    '.gif': 'image/gif', '.glb': 'model/gltf-binary', '.gltf': 'model/gltf+json', '.html': 'text/html',
    '.jpeg': 'image/jpeg', '.jpg': 'image/jpeg', '.js': 'text/javascript', '.json': 'application/json',
    '.mjs': 'text/javascript', '.png': 'image/png', '.svg': 'image/svg+xml', '.txt': 'text/plain',
    '.wasm': 'application/wasm', '.webp': 'image/webp', '.xml': 'application/xml',
};

/**
 * @typedef {object} Resource
 * @property {number} size
 * @property {string} type
 * @property {(begin: number, end: number) => Promise<any>} read Gives a body.
 */

// A proxy and no subclass, so that every request is still an instance.
const Request = new Proxy(NodeRequest, {
    construct: (type, [input, options], newTarget) =>
        Reflect.construct(type, [input instanceof type ? input : resolveUrl(input).href, options], newTarget),
});

/**
 * @param {URL} url
 * @returns {Promise<Resource | undefined>}
 */
async function openResource(url) {
    if (url.protocol === 'blob:') {
        const blob = findBlob(url);
        return {size: blob.size, type: blob.type, read: async (begin, end) => blob.slice(begin, end)};
    }
    const path = findFile(url);
    return path === undefined ? undefined : {
        size: (await stat(path)).size,
        type: mediaTypes[extname(url.pathname).toLowerCase()] ?? 'application/octet-stream',
        async read(start, end) {
            if (start === end) return new Blob([]);
            return Buffer.concat(await createReadStream(path, {start, end: end - 1, highWaterMark: 1 << 20}).toArray());
        },
    };
}

/**
 * Archives of tiles are read in ranges.
 * @param {string | null} header
 * @param {number} size
 */
function findRange(header, size) {
    const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(header ?? '') ?? [];
    if (first) return {begin: Number(first), end: last ? Math.min(Number(last) + 1, size) : size};
    return last ? {begin: Math.max(0, size - Number(last)), end: size} : undefined;
}

/**
 * Answers as a server of static files would.
 * @param {globalThis.Request} request
 */
async function serve({url, method, headers: asked}) {
    if (method !== 'GET' && method !== 'HEAD')
        throw new TypeError(`${url} can only be read, but the method is ${method}`);
    const resource = await openResource(new URL(url));
    if (!resource) return new Response(null, {status: 404, statusText: 'Not Found'});
    const range = findRange(asked.get('range'), resource.size);
    const {begin, end} = range ?? {begin: 0, end: resource.size};
    if (range && begin >= end) return new Response(null, {status: 416, statusText: 'Range Not Satisfiable'});
    const body = method === 'HEAD' ? null : await resource.read(begin, end);
    const headers = {'content-type': resource.type, 'content-length': `${end - begin}`, 'accept-ranges': 'bytes'};
    if (!range) return new Response(body, {statusText: 'OK', headers});
    Object.assign(headers, {'content-range': `bytes ${begin}-${end - 1}/${resource.size}`});
    return new Response(body, {status: 206, statusText: 'Partial Content', headers});
}

/**
 * @param {unknown} input
 * @param {RequestInit} [options]
 */
async function fetch(input, options) {
    const target = input instanceof NodeRequest ? input : resolveUrl(input).href;
    if (!/^(file|blob):/.test(typeof target === 'string' ? target : target.url)) return nodeFetch(target, options);
    const request = new NodeRequest(target, options);
    const response = await serve(request);
    request.signal.throwIfAborted();
    return Object.defineProperty(response, 'url', {value: request.url});
}

/**
 * Rejects unless the answer is a success.
 * @param {unknown} url
 */
async function fetchBlob(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
    return response.blob();
}

/**
 * For interfaces whose error events carry no cause. A browser's console gives it too.
 * @param {unknown} url
 * @param {any} error
 */
function warnOfFailure(url, error) {
    console.warn(`Failed to load ${`${url}`.slice(0, 200)}: ${error.cause?.message ?? error.message}`);
}

module.exports = {fetch, Request, fetchBlob, warnOfFailure};
