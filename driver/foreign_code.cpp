#include "driver/foreign_code.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <cstdlib>
#include <stdexcept>

#include "backend/cache_entry.h"
#include "backend/files.h"
#include "backend/product.h"
#include "driver/installation.h"
#include "driver/library_build.h"

namespace jird {
namespace {

std::string options_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

}  // namespace

bool take_foreign_option(std::string_view option, std::string_view value) {
  if (option != "-cc-options" && option != "-ld-options") return false;
  const char* variable = option == "-cc-options" ? kCompilerOptions : kLinkerOptions;
  setenv(variable, fmt::format("{} {}", options_in(variable), value).c_str(), 1);
  return true;
}

Toolchain toolchain_for(Product product, const Externals& externals, const Cache& cache,
                        const ToolchainOptions& options) {
  Toolchain toolchain(support_dir(), product, externals.libraries, options);
  for (const ForeignCode& code : externals.code) {
    toolchain.add_foreign_code(code, options_in(kCompilerOptions), cache.dir(),
                               cache.scratch_dir());
  }
  toolchain.add_runtime(cache.dir(), cache.scratch_dir());
  if (product == Product::HostedExecutable && toolchain.target().needs_own_runtime) {
    add_prelude(toolchain, options, cache);
  }
  toolchain.add_link_options(options_in(kLinkerOptions));
  return toolchain;
}

void* load_foreign_code(const ForeignCode& code) {
  const Cache cache;
  const Toolchain toolchain = toolchain_for(Product::ForeignLibrary, {.code = {code}}, cache);
  const std::filesystem::path library = cache.dir() / (toolchain.program_key({}) + ".so");
  if (!load_entry(library)) {
    cache.prune_if_due();
    const auto product = build_product(toolchain, {}, cache.dir(), cache.scratch_dir());
    store_entry(library, read_whole_file(product), cache.scratch_dir());
  }
  // As in an executable, later modules can call its functions.
  if (void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_GLOBAL)) return handle;
  std::string_view reason = dlerror();
  if (reason.starts_with(library.native())) reason.remove_prefix(library.native().size() + 2);
  throw std::runtime_error(
      fmt::format("cannot load the C of {}: {}\n-ld-options names the libraries that it needs.",
                  code.file, reason));
}

}  // namespace jird
