// Generates a method for a call of the engine. With code of its own, each is compiled for its own argument types and
// allocates nothing. For bindTexture the body comes to:
//
//     const context = contextOf(this);
//     if (arguments.length < 2) failCount("bindTexture", 2, arguments.length);
//     let v0 = convert0(a0, "bindTexture: argument 1", true);
//     let v1 = convert1(a1, "bindTexture: argument 2", true);
//     defer(put1(put0(beginDeferred(104, context), v0, context), v1, context), context);
'use strict';

const {addon} = require('./addon');
const commands = require('./commands');
const {failCount, toUint, toUint64} = require('./idl');
const {parameterTypes} = require('./parameters');
const {toResult, toCreated} = require('./results');

/** @typedef {import('./addon').Call} Call */
/** @typedef {import('./native_context').NativeContext} NativeContext */
/** @typedef {import('./parameters').NumberList} NumberList */
/** @typedef {(this: any, ...values: any[]) => any} Method */

// Most of the calls of a frame. None has a result or reads the script's memory later.
const isDeferred = /^(draw(Arrays|Elements)|uniform|bind(?!AttribLocation)|useProgram|activeTexture|texParameter)/;

// What Web IDL says and C++ does not: the calls whose object or location may be null, and those of WebGL 2 that take
// srcOffset, or srcOffset and srcLength, after a list.
const takesNull = /^(bind(?!AttribLocation)|delete|is|framebuffer|uniform(?!BlockBinding)|useProgram)/;
const takesOffsetAndLength = /^uniform.*v$/;
const takesOffset = /^clearBuffer.*v$/;

/**
 * @param {NativeContext} context
 * @param {string} name
 * @param {NumberList} list
 * @param {unknown} offset
 * @param {unknown} length
 * @returns {NumberList | undefined} Nothing if the part is out of range.
 */
function partOfList(context, name, list, offset, length) {
    const range = context.requireRange(name, toUint64(offset), toUint(length), list.length);
    return range && list.slice(range.begin, range.end);
}

const quoted = JSON.stringify;

/**
 * The line that narrows a call's last argument to the part that its optional arguments select.
 * @param {string} name
 * @param {number} count
 */
function rangeLine(name, count) {
    if (!takesOffset.test(name) && !takesOffsetAndLength.test(name)) return '';
    const list = `v${count - 1}`, length = takesOffset.test(name) ? 0 : `arguments[${count + 1}]`;
    const part = `partOfList(context, ${quoted(name)}, ${list}, arguments[${count}], ${length})`;
    return `if (arguments.length > ${count} && !(${list} = ${part})) return;`;
}

/**
 * The line that hands the converted arguments to the addon.
 * @param {Call} call
 */
function commandLine({index, name, parameters, createdType}) {
    /** @param {string} begin */
    const end = (begin) =>
        parameters.reduce((at, _, i) => `put${i}(${at}, v${i}, context)`, `${begin}(${index}, context)`);
    if (isDeferred.test(name)) return `defer(${end('beginDeferred')}, context);`;
    const kind = addon.interfaceNames.indexOf(createdType ?? '');
    if (kind >= 0) return `return toCreated(create(${end('begin')}, context, ${kind}), context);`;
    return `return toResult(run(${end('begin')}, context), context);`;
}

/**
 * @param {Call} call
 * @param {string} name
 * @param {boolean} takesRanges
 */
function bodyOf(call, name, takesRanges) {
    const count = call.parameters.length, isNullable = takesNull.test(call.name);
    return [
        'const context = contextOf(this);',
        `if (arguments.length < ${count}) failCount(${quoted(name)}, ${count}, arguments.length);`,
        ...call.parameters.map((_, i) =>
            `let v${i} = convert${i}(a${i}, ${quoted(`${name}: argument ${i + 1}`)}, ${isNullable});`),
        takesRanges ? rangeLine(name, count) : '',
        commandLine(call),
    ].join('\n');
}

/**
 * @param {Call} call
 * @param {object} options
 * @param {(receiver: any) => NativeContext} options.contextOf Throws for the wrong receiver.
 * @param {string} [options.suffix] An extension's.
 * @param {boolean} [options.takesRanges]
 * @returns {Method}
 */
function entryPoint(call, {contextOf, suffix = '', takesRanges = false}) {
    const name = call.name.split('/')[0] + suffix;
    /** @type {Record<string, unknown>} */
    const scope = {contextOf, failCount, partOfList, toResult, toCreated, ...commands};
    call.parameters.forEach((type, i) => {
        for (const [step, action] of Object.entries(parameterTypes[type])) scope[step + i] = action;
    });
    const parameters = call.parameters.map((_, i) => `a${i}`);
    const source = `'use strict';
        const {${Object.keys(scope)}} = scope;
        return {${name}(${parameters}) {\n${bodyOf(call, name, takesRanges)}\n}}.${name};`;
    return new Function('scope', source)(scope);
}

const callsByName = new Map(
    [...addon.webGl1Calls, ...addon.webGl2Calls, ...addon.innerCalls].map((call) => [call.name, call]));

/** @param {string} name */
const callNamed = (name) => /** @type {Call} */ (callsByName.get(name));

/**
 * By name, and then by form, since joining the two would cost as much as the call.
 * @type {Map<string, Record<string, Method>>}
 */
const innerMethods = new Map();

/**
 * For this package's own use: the receiver is a NativeContext.
 * @param {string} name
 * @param {string} [form] Of a call that is overloaded.
 */
function innerMethod(name, form = '') {
    let forms = innerMethods.get(name);
    if (!forms) innerMethods.set(name, forms = {});
    return forms[form] ??= entryPoint(callNamed(form ? `${name}/${form}` : name), {contextOf: (context) => context});
}

module.exports = {entryPoint, callNamed, innerMethod};
