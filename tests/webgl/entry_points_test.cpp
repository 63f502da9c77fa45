// The C APIs have every function that Khronos's headers declare for their versions, and for the extensions they list.
#include <fstream>
#include <map>
#include <regex>

#include "support/catch.hpp"
#include "support/es_context.hpp"

namespace lanegl::test {
namespace {

using Sections = std::map<std::string, std::vector<std::string>>;

// By version or extension.
Sections declaredFunctions(std::initializer_list<const char*> headers) {
    const std::regex prototype(R"(APIENTRY (gl\w+) )");
    Sections sections;
    for (const char* header : headers) {
        std::ifstream file(LANEGL_KHRONOS_INCLUDE "/" + std::string(header));
        REQUIRE(file);
        std::smatch match;
        for (std::string line, section; std::getline(file, line);) {
            if (line.starts_with("#ifndef GL_")) section = line.substr(line.find("GL_"));
            if (line.find("APIENTRY gl") != std::string::npos && std::regex_search(line, match, prototype))
                sections[section].push_back(match[1]);
        }
    }
    return sections;
}

// Returns how many functions the versions have.
size_t checkFunctions(es::Api api, Sections sections, const std::vector<std::string>& versions) {
    std::vector<std::string> names;
    const auto add = [&](const std::string& section) { std::ranges::copy(sections[section], back_inserter(names)); };
    std::ranges::for_each(versions, add);
    const size_t inVersions = names.size();
    EsContext gl({.api = api});
    for (GLuint index = 0; const GLubyte* extension = ES(gl, glGetStringi)(GL_EXTENSIONS, index); ++index)
        add(reinterpret_cast<const char*>(extension));
    CHECK(names.size() > inVersions);
    std::erase_if(names, [&](const std::string& name) { return es::findEntryPoint(name, api); });
    CAPTURE(names);
    CHECK(names.empty());
    return inVersions;
}

}  // namespace

TEST_CASE("OpenGL ES has every function of 3.0 and of each extension that it lists") {
    CHECK(checkFunctions(es::Api::Es, declaredFunctions({"GLES3/gl3.h", "GLES2/gl2ext.h"}),
                         {"GL_ES_VERSION_2_0", "GL_ES_VERSION_3_0"}) == 246);
}

TEST_CASE("desktop OpenGL has every function of 3.3 core and of each extension that it lists") {
    Sections sections = declaredFunctions({"GL/glcorearb.h"});
    sections.merge(declaredFunctions({"GL/glext.h"}));
    std::vector<std::string> versions;
    for (const char* version : {"1_0", "1_1", "1_2", "1_3", "1_4", "1_5", "2_0", "2_1", "3_0", "3_1", "3_2", "3_3"})
        versions.push_back(std::string("GL_VERSION_") + version);
    CHECK(checkFunctions(GENERATE(es::Api::Core, es::Api::Legacy), sections, versions) == 345);
}

}  // namespace lanegl::test
