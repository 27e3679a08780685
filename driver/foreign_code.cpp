#include "driver/foreign_code.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <cstdlib>
#include <stdexcept>

#include "backend/product.h"
#include "driver/installation.h"
#include "driver/library_build.h"
#include "runtime/settings.h"

namespace jird {

bool take_foreign_option(std::string_view option, std::string_view value) {
  if (option != "-cc-options" && option != "-ld-options") return false;
  const char* variable = option == "-cc-options" ? kCompilerOptions : kLinkerOptions;
  setenv(variable, fmt::format("{} {}", environment_variable(variable), value).c_str(), 1);
  return true;
}

Toolchain toolchain_for(Product product, const Externals& externals, const Cache& cache,
                        const ToolchainOptions& options) {
  Toolchain toolchain(support_dir(), product, externals.libraries, options);
  const std::string compiler_options(environment_variable(kCompilerOptions));
  for (const ForeignCode& code : externals.code) {
    toolchain.add_foreign_code(code, compiler_options, cache.dir(), cache.scratch_dir());
  }
  toolchain.add_runtime(cache.dir(), cache.scratch_dir());
  if (product == Product::HostedExecutable && toolchain.target().needs_own_runtime) {
    add_prelude(toolchain, options, cache);
  }
  toolchain.add_link_options(std::string(environment_variable(kLinkerOptions)));
  return toolchain;
}

void* load_foreign_code(const ForeignCode& code) {
  const Cache cache;
  const Toolchain toolchain = toolchain_for(Product::ForeignLibrary, {.code = {code}}, cache);
  const std::filesystem::path library = cache.dir() / (toolchain.program_key({}) + ".so");
  cache.fetch_or_make(library.filename(), [&] {
    cache.prune_if_due();
    return build_product(toolchain, {}, cache.dir(), cache.scratch_dir());
  });
  // As in an executable, later modules can call its functions.
  if (void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_GLOBAL)) return handle;
  std::string_view reason = dlerror();
  if (reason.starts_with(library.native())) reason.remove_prefix(library.native().size() + 2);
  throw std::runtime_error(
      fmt::format("cannot load the C of {}: {}\n-ld-options names the libraries that it needs.",
                  code.file, reason));
}

}  // namespace jird
