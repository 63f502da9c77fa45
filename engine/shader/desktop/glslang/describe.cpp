// From glslang's types to the linker's.
#include "shader/desktop/glslang/globals.hpp"

namespace lanegl::glsl::desktop {
namespace {

const BasicType* basicTypeOf(const TType& type) {
    if (type.getBasicType() == EbtSampler) return findBasicType(type.getSampler().getString());
    if (type.isMatrix()) return findBasicType(concat("mat", type.getMatrixCols(), "x", type.getMatrixRows()));
    const std::string_view scalar = type.getBasicString();
    if (!type.isVector()) return findBasicType(scalar);
    return findBasicType(concat(scalar == "float" ? "" : scalar.substr(0, 1), "vec", type.getVectorSize()));
}

class Describer {
public:
    explicit Describer(Declarations& declarations) : declarations(declarations) {}

    void add(const Global& global) {
        const TQualifier &qualifier = global.type->getQualifier(), &declared = global.declared->getQualifier();
        const bool isBlock = global.type->getBasicType() == EbtBlock;
        Variable& variable = declarations.variables.emplace_back(Variable{
            .name = global.name,
            .storage = declared.storage == EvqVaryingIn    ? Storage::Input
                       : declared.storage == EvqVaryingOut ? Storage::Output
                       : isBlock                           ? Storage::Block
                                                           : Storage::Uniform,
            .type = typeOf(*global.type),
            .isFlat = qualifier.flat,
            .isCentroid = qualifier.centroid,
            .isScreenLinear = qualifier.nopersp,
            .isInvariant = qualifier.invariant,
            .layout = qualifier.layoutPacking == ElpStd140   ? BlockLayout::Std140
                      : qualifier.layoutPacking == ElpPacked ? BlockLayout::Packed
                                                             : BlockLayout::Shared,
            .hasInstanceName = isBlock && !IsAnonymous(global.declared->getName()),
            .isMentioned = global.isMentioned,
            .block = global.block,
            .initialWords = wordsOf(global.declared->getConstArray(), *global.type),
            .spelling = global.symbol->getName().c_str(),
        });
        if (qualifier.hasLocation()) variable.location = int(qualifier.layoutLocation);
        if (qualifier.hasIndex()) variable.index = int(qualifier.layoutIndex);
        if (global.name == "gl_Vertex") variable.location = 0;
    }

private:
    Type typeOf(const TType& type) {
        Type result = type.isStruct() ? Type{.structure = structureOf(type)} : Type{.basic = basicTypeOf(type)};
        result.length = lengthOf(type);
        if (type.isArrayOfArrays()) result.innerLengths = declarations.innerLengths.emplace_back(innerLengthsOf(type));
        return result;
    }

    Structure* structureOf(const TType& type) {
        Structure*& structure = structures[type.getStruct()];
        if (structure) return structure;
        structure = &declarations.structures.emplace_back(Structure{.name = std::string(userName(type.getTypeName()))});
        for (const TTypeLoc& entry : *type.getStruct()) {
            const Type member = typeOf(*entry.type);
            const bool isRowMajor =
                type.getBasicType() == EbtBlock && entry.type->getQualifier().layoutMatrix == ElmRowMajor;
            structure->members.push_back({std::string(userName(entry.type->getFieldName())), member, isRowMajor});
            structure->words += member.words();
            structure->holdsArray |= member.holdsArray();
            structure->holdsSampler |= member.holdsSampler();
        }
        return structure;
    }

    Declarations& declarations;
    std::map<const TTypeList*, Structure*> structures;
};

}  // namespace

void describe(const Globals& globals, Declarations& declarations) {
    Describer describer(declarations);
    for (const Global& global : globals.all) {
        if (global.isNeeded && global.isVariable) describer.add(global);
    }
    for (const Global& global : globals.all) {
        if (global.name.starts_with("gl_") && global.type->getQualifier().invariant)
            declarations.invariantBuiltIns.insert(global.name);
    }
}

}  // namespace lanegl::glsl::desktop
