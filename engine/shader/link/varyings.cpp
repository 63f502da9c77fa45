// The rows in which each stage hands its outputs to the next.
#include "shader/link/varyings.hpp"

#include <algorithm>

#include "shader/invocation.hpp"

namespace lanegl::glsl {
namespace {

// Built-in varyings come on top of the limit.
void requireComponents(std::span<const Varying> varyings, std::string_view limitName, int limit) {
    int64_t components = 0, distances = 0;
    for (const Varying& varying : varyings)
        (varying.input.name.starts_with("gl_") ? distances : components) += varying.words();
    if (components > limit) refuse("the varyings have ", components, " components, over ", limitName, " (", limit, ")");
    if (distances > maxDistances)
        refuse("two shaders have over ", maxDistances, " clip and cull distances between them");
}

void requireVaryingsFit(const Link& link, std::span<const Varying> varyings) {
    if (link.isDesktop())
        return requireComponents(varyings, "MAX_FRAGMENT_INPUT_COMPONENTS", 4 * maxDesktopVaryingVectors);
    Packer packer;
    for (const Varying& varying : varyings)
        forEachLeaf("", varying.input.type, [&](const std::string&, const Type& type) { packer.add(type); });
    if (!packer.fits(maxVaryingVectors))
        refuse("the varyings do not fit in MAX_VARYING_VECTORS (", maxVaryingVectors, ")");
}

void placeBuiltIn(Link& link, const CompiledShader& shader, std::string_view name, int row) {
    if (shader.uses(name)) link.place(shader, shader.activeBuiltIns.at(name), row);
}

void linkGeometryInputs(Link& link, const CompiledShader& vertex, const CompiledShader& geometry) {
    const std::vector<Varying> varyings = matchVaryings(link, vertex, geometry);
    requireComponents(varyings, "MAX_GEOMETRY_INPUT_COMPONENTS", maxGeometryInputComponents);
    int rows = vertexVaryingRow;
    for (const Varying& varying : varyings) {
        link.place(vertex, varying.output.id, rows);
        link.place(geometry, varying.input.id, rows);
        rows += int(varying.words());
    }
    const int pointSizeRow = rows;
    if (vertex.uses("gl_PointSize")) placeBuiltIn(link, vertex, "gl_PointSize", rows++);
    for (const Variable* input : geometry.variables(Storage::Input)) {
        if (input->name == "gl_Position") link.place(geometry, input->id, positionRow);
        if (input->name == "gl_PointSize" && rows > pointSizeRow) link.place(geometry, input->id, pointSizeRow);
    }
    const GeometryLayout& layout = geometry.declarations.geometry;
    link.program.interface.geometry = GeometryInterface{
        .input = layout.input, .output = layout.output, .maxVertices = layout.maxVertices, .inputRows = rows};
}

int& groupOf(const Variable& input, VaryingLayout& layout) {
    return input.isFlat ? layout.flat : input.isCentroid ? layout.centroid : layout.smooth;
}

void placeScreenLinear(Link& link, OutputRows& rows, const Variable& output, int firstVarying) {
    const int row = rows.firstOf(output);
    for (int word = 0; word < wordsOf(output); ++word)
        link.program.screenLinearWords.push_back({row + word, firstVarying + word});
    link.program.interface.readsFragCoord = true;
}

void linkFragmentInputs(Link& link, OutputRows& rows, const CompiledShader& fragment) {
    const std::vector<Varying> varyings = matchVaryings(link, rows.shader, fragment);
    requireVaryingsFit(link, varyings);
    ProgramInterface& interface = link.program.interface;
    VaryingLayout& layout = interface.varyings;
    for (const Varying& varying : varyings) groupOf(varying.input, layout) += int(varying.words());
    if (fragment.uses("gl_PrimitiveID")) {
        interface.primitiveIdRow = vertexVaryingRow + layout.total();
        placeBuiltIn(link, rows.shader, "gl_PrimitiveID", *interface.primitiveIdRow);
        placeBuiltIn(link, fragment, "gl_PrimitiveID", fragmentVaryingRow + layout.total());
        ++layout.flat;
    }
    interface.vertexOutputRows += layout.total();

    VaryingLayout next{.smooth = 0, .centroid = layout.smooth, .flat = layout.smooth + layout.centroid};
    for (const Varying& varying : varyings) {
        int& word = groupOf(varying.input, next);
        if (varying.output.isScreenLinear) {
            placeScreenLinear(link, rows, varying.output, word);
        } else {
            link.place(rows.shader, varying.output.id, vertexVaryingRow + word);
        }
        link.place(fragment, varying.input.id, fragmentVaryingRow + word);
        word += int(varying.words());
    }
}

void placePositionAndPointSize(Link& link, const OutputRows& rows) {
    const CompiledShader& shader = rows.shader;
    link.program.interface.writesPointSize = shader.uses("gl_PointSize");
    // A stand-in for one of these has no decoration by which the JIT would know it.
    for (const auto& [name, row] : {std::pair("gl_Position", int(positionRow)), {"gl_PointSize", rows.ofPointSize()}})
        if (shader.uses(name) && !shader.module->builtIn(shader.activeBuiltIns.at(name)))
            placeBuiltIn(link, shader, name, row);
}

void placeDistances(Link& link, OutputRows& rows) {
    ProgramInterface& interface = link.program.interface;
    int total = 0;
    for (const Variable* output : rows.shader.variables(Storage::Output)) {
        if (output->name != clipDistanceName && output->name != cullDistanceName) continue;
        total += output->type.length;
        if (total > maxDistances)
            refuse("gl_ClipDistance and gl_CullDistance together can have at most ", maxDistances, " elements");
        DistanceRows& distances = output->name == clipDistanceName ? interface.clipDistances : interface.cullDistances;
        if (output->isActive) distances = {rows.firstOf(*output), output->type.length};
    }
}

// Only what the shader writes and something reads counts.
void requireEmissionsFit(const LinkedProgram& program, const CompiledShader& geometry) {
    int64_t components = 4 * geometry.uses("gl_Position") + geometry.uses("gl_PointSize");
    for (const Variable* output : geometry.variables(Storage::Output))
        if (program.geometry.places.contains(output->id)) components += wordsOf(*output);
    const int vertices = program.interface.geometry->maxVertices;
    if (components * vertices > maxGeometryTotalOutputComponents) {
        refuse("the geometry shader's ", vertices, " vertices of ", components,
               " components are over MAX_GEOMETRY_TOTAL_OUTPUT_COMPONENTS (", maxGeometryTotalOutputComponents, ")");
    }
}

}  // namespace

int OutputRows::firstOf(spirv::Id output, int64_t words, std::string_view name) {
    // A noperspective varying takes its rows twice.
    const int varyingRows = link.isDesktop() ? 2 * maxVaryingRows : 4 * maxVaryingVectors;
    const int maxRows = vertexVaryingRow + varyingRows + 1 + maxDistances + maxFeedbackComponents;
    int& rows = link.program.interface.vertexOutputRows;
    const auto [place, isNew] = link.program[shader.language.stage].places.emplace(output, rows);
    if (!isNew) return place->second;
    if (words > maxRows - rows) refuse("the ", shader.stageName(), " shader's outputs are too large to capture ", name);
    rows += int(words);
    return place->second;
}

std::optional<int> OutputRows::ofGeometryBuiltIn(std::string_view name) {
    return shader.uses(name) ? std::optional(firstOf(shader.activeBuiltIns.at(name), 1, name)) : std::nullopt;
}

int OutputRows::ofPointSize() const { return vertexVaryingRow + link.program.interface.varyings.total(); }

void linkVaryings(Link& link) {
    const CompiledShader *vertex = link.find(Stage::Vertex), *geometry = link.find(Stage::Geometry);
    ProgramInterface& interface = link.program.interface;
    interface.vertexOutputRows = vertexVaryingRow + 1;  // with gl_PointSize
    interface.feedbackInterleaved = link.options.feedbackInterleaved;
    if (!vertex) {
        if (geometry) refuse("a geometry shader needs a vertex shader");
        if (!link.options.feedbackVaryings.empty()) refuse("transform feedback needs a vertex shader");
        return;
    }
    if (link.isDesktopBefore(140) && !vertex->uses("gl_Position"))
        refuse("before GLSL 1.40, the vertex shader must write gl_Position");
    if (geometry) linkGeometryInputs(link, *vertex, *geometry);

    OutputRows rows(link, geometry ? *geometry : *vertex);
    if (const CompiledShader* fragment = link.find(Stage::Fragment)) linkFragmentInputs(link, rows, *fragment);
    placePositionAndPointSize(link, rows);
    placeDistances(link, rows);
    if (geometry) interface.geometry->layerRow = rows.ofGeometryBuiltIn("gl_Layer");
    linkFeedback(link, rows);
    if (geometry) requireEmissionsFit(link.program, *geometry);
}

}  // namespace lanegl::glsl
