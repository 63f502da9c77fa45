// Attributes and fragment outputs, which live at numbered locations.
#include <algorithm>
#include <array>
#include <map>

#include "shader/invocation.hpp"
#include "shader/link/link.hpp"

namespace lanegl::glsl {
namespace {

int locationsOf(const Variable* variable) { return variable->type.elements() * variable->type.basic->columns; }

// The locations of the attributes, or of the outputs of one index.
class Locations {
public:
    Locations(std::string_view noun, std::string_view limitName, int limit)
        : noun(noun), limitName(limitName), occupants(limit) {}

    void occupy(const Variable& variable, int location, bool mayAlias = false) {
        if (location < 0 || location > std::ssize(occupants) - locationsOf(&variable)) {
            refuse(noun, " ", variable.name, " at location ", location, " does not fit in ", limitName, " (",
                   occupants.size(), ")");
        }
        for (int i = location; i < location + locationsOf(&variable); ++i) {
            if (occupants[i] && !mayAlias)
                refuse(noun, "s ", occupants[i]->name, " and ", variable.name, " both have location ", i);
            // An active variable keeps its claim.
            if (!occupants[i] || variable.isActive) occupants[i] = &variable;
        }
        given[&variable] = location;
    }

    void freeInactive() {
        std::ranges::replace_if(
            occupants, [](const Variable* occupant) { return occupant && !occupant->isActive; }, nullptr);
    }

    // Matrices and arrays go first, while there are still long runs.
    void occupyLowest(const std::vector<const Variable*>& variables) {
        std::multimap<int, const Variable*, std::greater<>> byLength;
        for (const Variable* variable : variables) byLength.emplace(locationsOf(variable), variable);
        for (const auto& [length, variable] : byLength) {
            const auto run = std::ranges::search_n(occupants, length, nullptr);
            if (run.empty())
                refuse("no location is left for ", noun, " ", variable->name, ": ", limitName, " is ",
                       occupants.size());
            occupy(*variable, int(run.begin() - occupants.begin()));
        }
    }

    std::optional<int> find(const Variable* variable) const {
        return given.contains(variable) ? std::optional(given.at(variable)) : std::nullopt;
    }

private:
    std::string_view noun, limitName;
    std::vector<const Variable*> occupants;
    std::map<const Variable*, int> given;
};

// An array can be bound by the name of its first element too.
template <class Binding>
std::optional<Binding> findBinding(const std::map<std::string, Binding>& bindings, const Variable& variable) {
    auto bound = bindings.find(variable.name);
    if (bound == bindings.end() && variable.type.isArray()) bound = bindings.find(variable.name + "[0]");
    return bound == bindings.end() ? std::nullopt : std::optional(bound->second);
}

Locations locateAttributes(const Link& link, const std::vector<const Variable*>& attributes) {
    Locations locations("attribute", "MAX_VERTEX_ATTRIBS", maxVertexAttribs);
    const bool isStrict = link.isEs(300);
    std::vector<const Variable*> unplaced;
    for (const Variable* attribute : attributes) {
        if (!attribute->isActive && !isStrict) continue;
        if (const std::optional<int> location =
                attribute->location ? attribute->location : findBinding(link.options.attributeBindings, *attribute)) {
            locations.occupy(*attribute, *location, !isStrict && !link.isRestricted());
        } else if (attribute->isActive) {
            unplaced.push_back(attribute);
        }
    }
    locations.freeInactive();
    locations.occupyLowest(unplaced);
    return locations;
}

// In GLSL ES, glslang has checked that all outputs have locations if there are several.
std::optional<OutputBinding> requestedBinding(const Link& link, const Variable& output) {
    if (output.location) return OutputBinding{*output.location, output.index.value_or(0)};
    if (!link.isDesktop()) return OutputBinding{};
    return output.isActive ? findBinding(link.options.outputBindings, output) : std::nullopt;
}

// By index.
std::array<Locations, 2> locateOutputs(const Link& link, const std::vector<const Variable*>& outputs) {
    std::array locations{Locations("output", "MAX_DRAW_BUFFERS", maxDrawBuffers),
                         Locations("output", "MAX_DUAL_SOURCE_DRAW_BUFFERS", maxDualSourceDrawBuffers)};
    std::vector<const Variable*> unplaced;
    for (const Variable* output : outputs) {
        if (const std::optional<OutputBinding> binding = requestedBinding(link, *output)) {
            if (size_t(binding->index) >= locations.size())
                refuse("the index of output ", output->name, " must be 0 or 1");
            locations[binding->index].occupy(*output, binding->location);
        } else if (output->isActive) {
            unplaced.push_back(output);
        }
    }
    locations[0].freeInactive();
    locations[0].occupyLowest(unplaced);
    return locations;
}

void linkBuiltInOutputs(Link& link, const CompiledShader& fragment) {
    ProgramInterface& interface = link.program.interface;
    for (const auto& [name, id] : fragment.activeBuiltIns) {
        if (name != "gl_FragColor" && name != "gl_FragData") continue;
        link.place(fragment, id, colorRow);
        const bool isArray = name == "gl_FragData";
        for (int i = 0; i < (isArray ? fragment.language.fragDataLength() : 1); ++i) {
            if (!isArray || fragment.usage.elements.at(id) >> i & 1) interface.outputSlots[i] = {4, GL_FLOAT};
        }
        interface.broadcastsColor =
            !isArray && (link.isDesktop() || fragment.language.enabled.has(Feature::DrawBuffers));
    }
}

void placeOutput(Link& link, const CompiledShader& fragment, const Variable& output, OutputBinding binding) {
    ProgramInterface& interface = link.program.interface;
    const BasicType& type = *output.type.basic;
    const int count = output.type.elements();
    interface.fragmentOutputs.push_back({output.name, type.glType, count, binding.location, binding.index});
    if (!output.isActive) return;
    const bool isSecond = binding.index == 1;
    link.place(fragment, output.id, isSecond ? secondColorRow : colorRow + 4 * binding.location);
    std::fill_n(isSecond ? &interface.secondColorSlot : &interface.outputSlots[binding.location], count,
                Slot{type.rows, type.base});
}

}  // namespace

void linkAttributes(Link& link, const CompiledShader& vertex) {
    ProgramInterface& interface = link.program.interface;
    const std::vector<const Variable*> attributes = vertex.variables(Storage::Input);
    const Locations locations = locateAttributes(link, attributes);
    for (const Variable* attribute : attributes) {
        if (!attribute->isActive) continue;
        const BasicType& type = *attribute->type.basic;
        const int location = locations.find(attribute).value();
        interface.attributes.push_back(
            {attribute->name, type.glType, location, attribute->type.isArray() ? attribute->type.elements() : 0});
        link.place(vertex, attribute->id, attributeRow + 4 * location);
        for (Slot& slot : std::span(interface.attributeSlots).subspan(location, locationsOf(attribute))) {
            slot = {std::max(slot.components, type.rows), type.base};
        }
    }
    if (interface.readsVertexId) interface.attributes.push_back({"gl_VertexID", GL_INT, -1});
    if (interface.readsInstanceId) interface.attributes.push_back({"gl_InstanceID", GL_INT, -1});
}

void linkFragmentOutputs(Link& link, const CompiledShader& fragment) {
    linkBuiltInOutputs(link, fragment);
    const std::vector<const Variable*> outputs = fragment.variables(Storage::Output);
    const std::array<Locations, 2> locations = locateOutputs(link, outputs);
    for (const Variable* output : outputs)
        for (const int index : {0, 1})
            if (const std::optional<int> location = locations[index].find(output))
                placeOutput(link, fragment, *output, {*location, index});

    const ProgramInterface& interface = link.program.interface;
    const auto beyond = std::span(interface.outputSlots).subspan(maxDualSourceDrawBuffers);
    if (interface.secondColorSlot.components && std::ranges::any_of(beyond, &Slot::components))
        refuse("with an output of index 1, every output must have location 0: MAX_DUAL_SOURCE_DRAW_BUFFERS is 1");
}

}  // namespace lanegl::glsl
