#include "frontend/interface/compiled_module.h"

#include <algorithm>
#include <cctype>
#include <optional>

#include "frontend/interface/file.h"
#include "frontend/interface/interface.h"
#include "runtime/foreign/rows.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

// It stands where an interface file has the compiler's stamp.
constexpr uint64_t kCompiledFormat = 0x016d6a6472696a;

// The order of the fields in a file. `resize` is called for each list, before its items.
template <typename Compiled, typename Text, typename Resize>
void for_each_text(Compiled& module, Text text, Resize resize) {
  for (auto* field :
       {&module.name, &module.id, &module.path, &module.package.path, &module.package.text,
        &module.c_options.compiler, &module.c_options.linker, &module.interface,
        &module.native_flags, &module.c_key, &module.native_hash}) {
    text(*field);
  }
  for (auto* sources : {&module.sources, &module.extra_inputs, &module.c_objects}) {
    resize(*sources);
    for (auto& source : *sources) {
      text(source.path);
      text(source.text);
    }
  }
  resize(module.imports);
  for (auto& import : module.imports) {
    for (auto* field : {&import.spelling, &import.name, &import.path}) text(*field);
  }
}

std::string plain_absolute(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

}  // namespace

fs::path CompiledModule::library_folder() const {
  fs::path folder = file.parent_path();
  for (auto depth = std::ranges::count(name, '/'); depth > 0; --depth)
    folder = folder.parent_path();
  return folder;
}

fs::path CompiledModule::native_file() const { return fs::path(file).replace_extension(".so"); }

fs::path CompiledModule::object_file(size_t index) const {
  return fs::path(file).replace_extension(std::to_string(index) + ".o");
}

void CompiledModule::use_object_for(ForeignCode& code) const {
  const auto found =
      std::ranges::find(c_objects, std::to_string(interface::hash_bytes(code.text)), &Source::path);
  if (found == c_objects.end()) return;
  const fs::path object = object_file(found - c_objects.begin());
  if (hashed_input(object).text != found->text) return;
  code = {"\n", code.file, "", quoted_option(object) + ' ' + code.ld_options};
}

const std::string* CompiledModule::text_of(const fs::path& source) const {
  const std::string wanted = plain_absolute(source);
  if (wanted == package.path) return &package.text;
  const auto found = std::ranges::find(sources, wanted, &Source::path);
  return found == sources.end() ? nullptr : &found->text;
}

bool CompiledModule::matches_sources() const {
  const auto has_text = [](const Source& source) {
    const std::optional<std::string> text = interface::read_file(source.path);
    return text && interface::without_byte_order_mark(*text) == source.text;
  };
  const auto has_hash = [](const Source& input) {
    return hashed_input(input.path).text == input.text;
  };
  return std::ranges::all_of(sources, has_text) && std::ranges::all_of(extra_inputs, has_hash);
}

std::string CompiledModule::bytes() const {
  interface::ByteWriter out;
  out.number(is_listed);
  for_each_text(
      *this, [&](const std::string& text) { out.text(text); },
      [&](const auto& list) { out.number(list.size()); });
  return interface::pack(out.bytes, kCompiledFormat);
}

std::shared_ptr<const CompiledModule> read_compiled_module(const fs::path& file) try {
  const std::optional<std::string> bytes = interface::read_file(file);
  const auto content = bytes ? interface::unpack(*bytes, kCompiledFormat) : std::nullopt;
  if (!content) return nullptr;
  auto module = std::make_shared<CompiledModule>();
  interface::ByteReader in(*content);
  module->is_listed = in.number<bool>();
  for_each_text(
      *module, [&](std::string& text) { text = in.text(); },
      [&](auto& list) { list.resize(in.count()); });
  in.require(!module->sources.empty());
  module->file = fs::absolute(file);
  return module;
} catch (const interface::Damaged&) {
  return nullptr;
}

CompiledModule::Source hashed_input(const fs::path& path) {
  const std::optional<std::string> bytes = interface::read_file(path);
  return {plain_absolute(path), bytes ? std::to_string(interface::hash_bytes(*bytes)) : ""};
}

std::string quoted_option(const std::string& word) {
  std::string quoted;
  for (const char c : word) {
    if (std::isspace(static_cast<unsigned char>(c)) != 0 || c == '\\' || c == '"' || c == '\'') {
      quoted += '\\';
    }
    quoted += c;
  }
  return quoted;
}

CompiledModule describe_compiled(const interface::Interface& expanded, const ModuleNamer& name_of) {
  Module& module = *expanded.module;
  CompiledModule compiled{
      .name = name_of(module), .id = module.id, .path = module.path, .interface = expanded.bytes};
  for (const SourceFile* file : expanded.files) {
    compiled.sources.push_back({plain_absolute(file->path), file->text});
  }
  const auto add = [&](const std::string& spelling, Module& imported) {
    if (imported.is_stdlib || imported.path == module.path) return;
    compiled.imports.push_back({spelling, name_of(imported), imported.path});
  };
  for (const auto& [spelling, imported] : expanded.inputs.named) add(spelling, *imported);
  for (const interface::Interface* dependency : expanded.dependencies) add("", *dependency->module);
  return compiled;
}

}  // namespace jird
