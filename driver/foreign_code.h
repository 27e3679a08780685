// The C of the user's modules, and the options for it.
#pragma once

#include "backend/toolchain.h"
#include "driver/cache.h"

namespace jird {

// Options are kept in the environment, so that a `jird` which this one starts gets them too.
inline constexpr const char* kCompilerOptions = "JIRD_CC_OPTIONS";
inline constexpr const char* kLinkerOptions = "JIRD_LD_OPTIONS";

// If `option` is -cc-options or -ld-options: adds `value` to its variable, and returns true.
bool take_foreign_option(std::string_view option, std::string_view value);

// It has compiled the foreign code, and will link that.
Toolchain toolchain_for(Product product, const Externals& externals, const Cache& cache,
                        const ToolchainOptions& options = {});

// For `foreign_code_loader`.
void* load_foreign_code(const ForeignCode& code);

}  // namespace jird
