// The preprocessor, with the versions, extensions and macros of desktop GLSL.
#pragma once

#include "shader/desktop/dialect.hpp"
#include "shader/preprocess/preprocessor.hpp"

namespace lanegl::glsl::desktop {

// Whether it starts with `#version 100` or `#version 300 es`.
bool isGlslEs(std::string_view source);

class Directives final : public Preprocessor {
public:
    Directives(Stage stage, std::string_view source, std::string& warnings);

    // As the directives left it.
    Dialect dialect() const { return {language(), isCompatibility, extensions}; }

private:
    void readVersion(const Token& name, Line line) override;
    void predefine() override;
    bool setExtension(std::string_view name, bool isEnabled) override;

    bool isCompatibility = false;
    std::set<std::string_view> extensions{extension::rectangle};  // which is on from the start
};

}  // namespace lanegl::glsl::desktop
