#include "shader/executable.hpp"
