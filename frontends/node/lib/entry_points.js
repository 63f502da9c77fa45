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

// Most of the calls between two draws. None has a result or takes long.
const isDeferred = /^(uniform|bind(?!AttribLocation)|useProgram|activeTexture)/;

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

/**
 * @param {Call} call
 * @param {string} name
 * @param {boolean} takesRanges
 */
function bodyOf({index, name: engineName, parameters, createdType}, name, takesRanges) {
    const text = JSON.stringify;
    const count = parameters.length;
    const last = `v${count - 1}`;
    const lines = ['const context = contextOf(this);'];
    lines.push(`if (arguments.length < ${count}) failCount(${text(name)}, ${count}, arguments.length);`);
    parameters.forEach((_, i) =>
        lines.push(`let v${i} = convert${i}(a${i}, ${text(`${name}: argument ${i + 1}`)}, ${takesNull.test(engineName)});`));
    if (takesRanges && (takesOffset.test(name) || takesOffsetAndLength.test(name))) {
        const range = `arguments[${count}], ${takesOffset.test(name) ? 0 : `arguments[${count + 1}]`}`;
        lines.push(`if (arguments.length > ${count} && !(${last} = partOfList(context, ${text(name)}, ${last}, ${range})))`);
        lines.push('    return;');
    }
    /** @param {string} begin */
    const put = (begin) => parameters.reduce((at, _, i) => `put${i}(${at}, v${i}, context)`, `${begin}(${index}, context)`);
    if (isDeferred.test(engineName)) {
        lines.push(`defer(${put('beginDeferred')}, context);`);
    } else {
        const result = `run(${put('begin')}, context)`;
        lines.push(`return ${createdType ? `toCreated(${result}, context, ${text(createdType)})` : `toResult(${result}, context)`};`);
    }
    return lines.join('\n');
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

/** @type {Map<string, Method>} */
const innerMethods = new Map();

/**
 * For this package's own use: the receiver is a NativeContext.
 * @param {string} name
 */
function innerMethod(name) {
    const method = innerMethods.get(name) ?? entryPoint(callNamed(name), {contextOf: (context) => context});
    innerMethods.set(name, method);
    return method;
}

module.exports = {entryPoint, callNamed, innerMethod};
