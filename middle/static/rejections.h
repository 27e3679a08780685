#pragma once

#include "frontend/expand/expander.h"
#include "middle/static/inference.h"

namespace jird::statics {

// Reports each call, cast and result that its static type rules out. With `only_warns`, the calls
// and casts are left to fail when they run.
void report_rejections(Expander& x, const Inference& inference, bool only_warns);

}  // namespace jird::statics
