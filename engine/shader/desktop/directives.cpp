#include "shader/desktop/directives.hpp"

#include <algorithm>

#include "features/desktop_extensions.hpp"

namespace lanegl::glsl::desktop {
namespace {

constexpr std::string_view versions[] = {"110", "120", "130", "140", "150", "330"};

constexpr std::string_view glslExtensions[] = {
    extension::arraysOfArrays, extension::bitEncoding,      extension::cullDistance,         extension::drawBuffers,
    extension::drawInstanced,  extension::explicitLocation, extension::fragCoordConventions, extension::multisample,
    extension::packing,        extension::rectangle,        extension::textureArray,         extension::textureLod,
    extension::uniformBlocks,
};

bool isListed(std::string_view extension) {
    return std::ranges::count(table::desktopExtensions, extension, &ExtensionName::name);
}

const ShaderRules unrestricted{.isRestricted = false};

}  // namespace

bool isGlslEs(std::string_view source) {
    Lexer lexer(source);
    Token first = lexer.next();
    while (first.is(Token::Kind::Newline)) first = lexer.next();
    if (!first.is("#") || !lexer.next().is("version")) return false;
    const Token number = lexer.next();
    return number.is("100") || (number.is("300") && lexer.next().is("es"));
}

Directives::Directives(Stage stage, std::string_view source, std::string& warnings)
    : Preprocessor(stage, source, unrestricted, warnings) {
    settings.isDesktop = true;
    settings.version = 110;
    macros.isDesktop = true;
}

void Directives::readVersion(const Token&, Line line) {
    if (!std::ranges::count(versions, line[0].text))
        refuseAt(line[0], "the version must be 110, 120, 130, 140, 150, 330, 100 or 300 es");
    settings.version = std::stoi(std::string(line[0].text));
    if (line[1].is(Token::Kind::End)) return;
    isCompatibility = line[1].is("compatibility");
    if (settings.version < 150) refuseAt(line[1], "only versions from 150 on have a profile");
    if (!isCompatibility && !line[1].is("core")) refuseAt(line[1], "the profile must be core or compatibility");
    expectEnd(line[2]);
}

void Directives::predefine() {
    if (settings.version >= 130) macros.predefine("GL_FRAGMENT_PRECISION_HIGH", 1);
    if (settings.version >= 150) macros.predefine("GL_core_profile", 1);
    if (isCompatibility) macros.predefine("GL_compatibility_profile", 1);
    for (const std::string_view extension : glslExtensions) {
        if (isListed(extension)) macros.predefine(extension, 1);
    }
}

bool Directives::setExtension(std::string_view name, bool isEnabled) {
    bool isKnown = false;
    for (const std::string_view extension : glslExtensions) {
        if ((name != extension && name != "all") || !isListed(extension)) continue;
        isEnabled ? void(extensions.insert(extension)) : void(extensions.erase(extension));
        isKnown = true;
    }
    return isKnown;
}

}  // namespace lanegl::glsl::desktop
