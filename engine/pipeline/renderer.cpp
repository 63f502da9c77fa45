#include "pipeline/renderer.hpp"
