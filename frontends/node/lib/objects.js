// WebGLBuffer and its like, uniform locations, and the small records that queries return.
'use strict';

const {addon} = require('./addon');
const {permission, requirePermission, toText, asInterface, recordInterface} = require('./idl');

/** What an object hides: the engine's handle. It lives exactly as long as the object. */
class ObjectRecord {
    /** The index of the context that keeps it from being collected, if any. */
    keeper = -1;

    /**
     * @param {typeof WebGLObject} type
     * @param {number[]} handle
     */
    constructor(type, [kind, name, generation, owner]) {
        this.kind = kind;
        this.name = name;
        this.generation = generation;
        this.owner = owner;
        this.object = new type(permission, this);
    }
}

/** @type {(value: unknown) => ObjectRecord | undefined} */
let findRecord;

class WebGLObject {
    #record;
    #label = '';

    /**
     * @param {unknown} given
     * @param {ObjectRecord} record
     */
    constructor(given, record) {
        requirePermission(given);
        this.#record = record;
    }

    get label() {
        return this.#label;
    }

    set label(text) {
        this.#label = toText(text);
    }

    static {
        findRecord = (value) => (typeof value === 'object' && value && #record in value ? value.#record : undefined);
    }
}

/** @typedef {{index: number, link: number}} Location */

/** @type {(value: unknown) => Location | undefined} */
let findLocation;

class WebGLUniformLocation {
    #location;

    /**
     * @param {unknown} given
     * @param {Location} location
     */
    constructor(given, location) {
        requirePermission(given);
        this.#location = location;
    }

    static {
        findLocation = (value) =>
            (typeof value === 'object' && value && #location in value ? value.#location : undefined);
    }
}

/** @param {string} name */
const objectInterface = (name) => asInterface(class extends WebGLObject {}, name);

const webGl2Types = addon.interfaceNames.map(objectInterface);
/** @type {Record<string, string | undefined>} */
const webGl1Names = {WebGLQuery: 'WebGLTimerQueryEXT', WebGLVertexArrayObject: 'WebGLVertexArrayObjectOES'};
const webGl1Types = webGl2Types.map((type) => {
    const name = webGl1Names[type.name];
    return name ? objectInterface(name) : type;
});
const activeInfo = recordInterface('WebGLActiveInfo', ['size', 'type', 'name']);
const precisionFormat = recordInterface('WebGLShaderPrecisionFormat', ['rangeMin', 'rangeMax', 'precision']);

/**
 * @param {1 | 2} version
 * @param {number[]} handle Kind, name, generation and owner.
 */
const createRecord = (version, handle) =>
    new ObjectRecord((version === 1 ? webGl1Types : webGl2Types)[handle[0]], handle);

module.exports = {
    ObjectRecord,
    createRecord,
    findRecord,
    findLocation,
    /** @param {number[]} fields */
    createLocation: ([index, link]) => new WebGLUniformLocation(permission, {index, link}),
    createActiveInfo: activeInfo.create,
    createPrecisionFormat: precisionFormat.create,
    objectInterfaces: [
        asInterface(WebGLObject), ...webGl2Types, asInterface(WebGLUniformLocation), activeInfo.type,
        precisionFormat.type,
    ],
};
