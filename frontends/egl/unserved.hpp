// Requests that only another driver could serve. Few programs say why they failed or fell back, so this one does.
#pragma once

namespace lanegl::egl {

enum class Unserved { Window, OtherApi, OtherVersion };

// One sentence on standard error, once in a process.
void explain(Unserved request) noexcept;

// Programs try versions from the newest down, so a refusal is explained at exit, and only if none was served.
void noteVersionRequest(bool isServed) noexcept;

// At once, since the programs that do so mostly try no other, and may live on in a notebook.
void explainNewerDesktopVersion(int major, int minor) noexcept;

}  // namespace lanegl::egl
