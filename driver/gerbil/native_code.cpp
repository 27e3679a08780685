#include "driver/gerbil/native_code.h"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "backend/c/debug_info.h"
#include "backend/c/entry.h"
#include "backend/product.h"
#include "backend/unit_plan.h"
#include "driver/foreign_code.h"
#include "driver/gerbil/products.h"
#include "driver/installation.h"
#include "frontend/interface/describe.h"
#include "frontend/interface/file.h"

namespace jird {
namespace {

// `ast::kMaxDepth` bounds the recursion.
void gather_foreign_code(const ast::Node& node, std::vector<ForeignCode>& found) {
  const auto* primitive = std::get_if<ast::Primitive>(&node.form);
  if (primitive != nullptr && prim_info(primitive->prim).has(prim_flags::Foreign)) {
    const ForeignCode& code = foreign_row(primitive->prim).code;
    if (!code.text.empty()) found.push_back(code);
  }
  ast::for_each_part(node, [&](const ast::Node& part) { gather_foreign_code(part, found); });
}

Toolchain toolchain_for_module(const Externals& externals, const Cache& cache,
                               bool has_debug_info) {
  Toolchain toolchain =
      toolchain_for(Product::SharedObject, externals, cache, {.has_debug_info = has_debug_info});
  if (!externals.libraries.empty()) {
    toolchain.add_link_options(quoted_option("-L" + (support_dir() / "external").string()));
  }
  if (!externals.code.empty()) toolchain.add_link_options("-lm -lc");
  return toolchain;
}

}  // namespace

std::string native_flags_of(const BuildPlan& plan) {
  return fmt::format("{} {} {}", plan.optimizes, plan.has_debug_info, support_dir().string());
}

std::string c_key_of(Module& module, const BuildPlan& plan) {
  Externals externals;
  for (Module* part : interface::modules_in_file(module)) {
    for (size_t i = 0; part->phase == 0 && i < part->step_count(); ++i) {
      gather_foreign_code(*part->step(i).value, externals.code);
    }
  }
  if (externals.code.empty()) return "";
  const Cache cache;
  return toolchain_for_module(externals, cache, plan.has_debug_info).program_key({});
}

std::function<void()> prepare_native_code(Session& session, Module& module, const BuildPlan& plan,
                                          CompiledModule compiled) {
  UnitPlan unit = UnitPlan::for_library(module);
  unit.options.has_blank_stamps = true;
  CProgram code = unit.emit_c(session.datums, session.sources, plan.optimizes, plan.has_debug_info);
  return [code = std::move(code), stamps = c::Stamps(unit.options), compiled = std::move(compiled),
          &plan]() mutable {
    const Cache cache;
    const Toolchain toolchain = toolchain_for_module(code.externals, cache, plan.has_debug_info);
    std::string bytes = cache.fetch_or_make(toolchain.program_key(code.units) + ".so", [&] {
      return build_product(toolchain, code.units, cache.dir(), cache.scratch_dir());
    });
    stamps.fill_in(bytes);
    if (plan.has_debug_info) c::reveal_scheme_names(bytes);
    for (size_t i = 0; i < code.externals.code.size(); ++i) {
      const std::string& object = toolchain.foreign_objects()[i];
      compiled.c_objects.push_back(
          {std::to_string(interface::hash_bytes(code.externals.code[i].text)),
           hash_of_file(object)});
      publish_copy(compiled.object_file(i), object);
    }
    publish_bytes(compiled.native_file(), bytes, std::filesystem::perms::all);
    compiled.native_hash = std::to_string(interface::hash_bytes(bytes));
    publish_bytes(compiled.file, compiled.bytes());
    cache.prune_if_due();
  };
}

}  // namespace jird
