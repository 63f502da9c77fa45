# Tests neither fill nor depend on the user's shader cache.
set(ENV{LANEGL_SHADER_CACHE} off)
