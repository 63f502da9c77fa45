#include "shader/desktop/glslang/merge.hpp"

#include <algorithm>
#include <map>

namespace lanegl::glsl::desktop {
namespace {

GLenum modeOf(TLayoutGeometry primitive) {
    switch (primitive) {
        case ElgPoints: return GL_POINTS;
        case ElgLines: return GL_LINES;
        case ElgLinesAdjacency: return GL_LINES_ADJACENCY;
        case ElgLineStrip: return GL_LINE_STRIP;
        case ElgTriangles: return GL_TRIANGLES;
        case ElgTrianglesAdjacency: return GL_TRIANGLES_ADJACENCY;
        default: return GL_TRIANGLE_STRIP;
    }
}

template <class Value>
Value agreedValue(const Units& units, Value (TIntermediate::*get)() const, Value unset, std::string_view what) {
    Value agreed = unset;
    for (const Unit& unit : units) {
        const Value value = (unit.tree.*get)();
        if (value == unset) continue;
        if (agreed != unset && agreed != value) refuse("the geometry shaders differ in their ", what);
        agreed = value;
    }
    if (agreed == unset) refuse("the geometry shader needs a layout qualifier for its ", what);
    return agreed;
}

GeometryLayout mergeGeometryLayout(const Units& units) {
    const TLayoutGeometry input = agreedValue(units, &TIntermediate::getInputPrimitive, ElgNone, "input primitive");
    return {
        .input = modeOf(input),
        .output = modeOf(agreedValue(units, &TIntermediate::getOutputPrimitive, ElgNone, "output primitive")),
        .inputVertices = TQualifier::mapGeometryToSize(input),
        .maxVertices = agreedValue(units, &TIntermediate::getVertices, int(TQualifier::layoutNotSet), "max_vertices"),
    };
}

void mergeFragCoordLayout(const Units& units, Declarations& declarations) {
    // glslang's name for "gl_FragCoord is redeclared".
    const auto layoutOf = [](const TIntermediate& tree) {
        return std::tuple(tree.getTexCoordRedeclared(), tree.getOriginUpperLeft(), tree.getPixelCenterInteger());
    };
    const TIntermediate* first = nullptr;
    for (const Unit& unit : units) {
        if (!unit.tree.getTexCoordRedeclared() && !unit.mentioned.contains("gl_FragCoord")) continue;
        if (first && layoutOf(*first) != layoutOf(unit.tree))
            refuse("every fragment shader that uses gl_FragCoord must redeclare it alike, if one does");
        first = &unit.tree;
        declarations.isOriginUpperLeft = first->getOriginUpperLeft();
        declarations.isPixelCenterInteger = first->getPixelCenterInteger();
    }
}

bool mergeLengths(TArraySizes& kept, const TArraySizes& other) {
    if (!kept.sameInnerArrayness(other)) return false;
    if (kept.isSized()) {
        return other.isSized() ? kept.getOuterSize() == other.getOuterSize()
                               : kept.getOuterSize() >= other.getImplicitSize();
    }
    if (other.isSized()) kept.changeOuterSize(other.getOuterSize());
    kept.updateImplicitSize(other.getImplicitSize());
    return !other.isSized() || kept.getImplicitSize() <= other.getOuterSize();
}

bool mergeTypes(TType& kept, const TType& other) {
    if (kept.getBasicType() != other.getBasicType() || kept.isArray() != other.isArray()) return false;
    if (kept.isArray() && !mergeLengths(*kept.getArraySizes(), *other.getArraySizes())) return false;
    if (!kept.isStruct()) return kept.sameElementShape(other);
    return kept.getTypeName() == other.getTypeName() &&
           std::ranges::equal(*kept.getStruct(), *other.getStruct(), [](const TTypeLoc& a, const TTypeLoc& b) {
               return a.type->getFieldName() == b.type->getFieldName() && mergeTypes(*a.type, *b.type);
           });
}

bool areQualifiedAlike(const TType& a, const TType& b) {
    const auto summary = [](const TQualifier& q) {
        return std::array<int, 7>{q.storage,   q.flat,          q.nopersp,     q.centroid,
                                  q.invariant, q.layoutPacking, q.layoutMatrix};
    };
    const auto areAlike = [](const TTypeLoc& x, const TTypeLoc& y) { return areQualifiedAlike(*x.type, *y.type); };
    return summary(a.getQualifier()) == summary(b.getQualifier()) &&
           (a.getBasicType() != EbtBlock || std::ranges::equal(*a.getStruct(), *b.getStruct(), areAlike));
}

std::string_view instanceName(const TIntermSymbol& block) {
    return IsAnonymous(block.getName()) ? "" : userName(block.getName());
}

void mergeGlobal(TIntermSymbol& kept, const TIntermSymbol& other, const std::string& key) {
    const auto require = [&](bool agree, std::string_view what) {
        if (!agree) refuse("two shaders of one stage give '", key, "' different ", what);
    };
    require(mergeTypes(kept.getWritableType(), other.getType()), "types");
    const bool isBuiltIn = key.starts_with("gl_") || key.ends_with(" gl_PerVertex");
    require(isBuiltIn || areQualifiedAlike(kept.getType(), other.getType()), "qualifiers");

    TQualifier& qualifier = kept.getQualifier();
    if (const TQualifier& given = other.getQualifier(); given.hasLocation()) {
        require(!qualifier.hasLocation() ||
                    (qualifier.layoutLocation == given.layoutLocation && qualifier.layoutIndex == given.layoutIndex),
                "locations");
        qualifier.layoutLocation = given.layoutLocation;
        qualifier.layoutIndex = given.layoutIndex;
    }
    if (!other.getConstArray().empty()) {
        const std::vector<uint32_t> earlier = wordsOf(kept.getConstArray(), kept.getType());
        require(earlier.empty() || earlier == wordsOf(other.getConstArray(), other.getType()), "initializers");
        kept.setConstArray(other.getConstArray());
    }
    if (kept.getBasicType() == EbtBlock) {
        require(qualifier.storage == EvqUniform ? instanceName(kept).empty() == instanceName(other).empty()
                                                : instanceName(kept) == instanceName(other),
                "instance names");
    }
}

// The members of a block without an instance name are globals too.
void checkNameClashes(std::span<TIntermSymbol* const> globals) {
    std::set<std::string_view> names;
    const auto claim = [&](std::string_view name) {
        if (!name.starts_with("gl_") && !names.insert(name).second)
            refuse("two shaders of one stage give '", name, "' different meanings");
    };
    for (const TIntermSymbol* global : globals) {
        if (global->getBasicType() != EbtBlock) claim(userName(global->getName()));
        if (!IsAnonymous(global->getName())) continue;
        for (const TTypeLoc& member : *global->getType().getStruct()) claim(userName(member.type->getFieldName()));
    }
}

// Several may initialize a global, if with the same constant.
void checkInitializers(const Units& units) {
    std::map<std::string_view, const TIntermConstantUnion*> values;
    const auto check = [&](TIntermNode* node) {
        TIntermBinary* assignment = node->getAsBinaryNode();
        if (!assignment || !assignment->getLeft()->getAsSymbolNode()) return;
        const TIntermConstantUnion* value = assignment->getRight()->getAsConstantUnion();
        const auto [entry, isNew] =
            values.emplace(userName(assignment->getLeft()->getAsSymbolNode()->getName()), value);
        if (!isNew && !(value && entry->second && wordsOf(*value) == wordsOf(*entry->second)))
            refuse("two shaders of one stage give '", entry->first, "' different initializers");
    };
    for (const Unit& unit : units) {
        for (TIntermNode* code : unit.code) {
            if (TIntermAggregate* declaration = asAggregate(code, EOpSequence))
                std::ranges::for_each(declaration->getSequence(), check);
        }
    }
}

}  // namespace

void mergeLayouts(const Units& units, Declarations& declarations) {
    if (units[0].dialect.language.stage == Stage::Geometry) declarations.geometry = mergeGeometryLayout(units);
    mergeFragCoordLayout(units, declarations);
}

std::vector<TIntermSymbol*> mergeGlobals(const Units& units) {
    if (units.size() == 1) return units[0].globals;
    std::vector<TIntermSymbol*> globals;
    std::map<std::string, TIntermSymbol*> byKey;
    for (const Unit& unit : units) {
        for (TIntermSymbol* global : unit.globals) {
            const auto [entry, isNew] = byKey.emplace(keyOf(*global), global);
            isNew ? globals.push_back(global) : mergeGlobal(*entry->second, *global, entry->first);
        }
    }
    checkNameClashes(globals);
    checkInitializers(units);
    return globals;
}

void checkColorOutputs(const Units& units) {
    if (units[0].dialect.language.stage != Stage::Fragment) return;
    std::string_view first;
    const auto kindOf = [](std::string_view name) { return name.starts_with("gl_") ? name : ""; };
    for (const Unit& unit : units) {
        for (const TIntermSymbol* global : unit.globals) {
            const std::string_view name = userName(global->getName());
            if (global->getQualifier().storage != EvqVaryingOut || name == "gl_FragDepth") continue;
            if (!unit.mentioned.contains(keyOf(*global))) continue;
            if (first.empty()) first = name;
            if (kindOf(name) != kindOf(first)) refuse("a fragment shader cannot use both ", first, " and ", name);
        }
    }
}

}  // namespace lanegl::glsl::desktop
