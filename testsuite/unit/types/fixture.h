// Reads types from text.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <string>

#include "frontend/reader.h"
#include "frontend/types/type_parser.h"
#include "runtime/runtime.h"

namespace jird {

class TypeTest : public testing::Test {
 protected:
  std::optional<TypeId> try_parse(const std::string& text) {
    const SourceFile& file = sources_.add("type", text, false);
    const auto data =
        read_syntax(file, false, machine_.vm(), store_, diagnostics_, Dialect::Gerbil);
    const TypeScope scope{.type = [&](Syntax* id) {
      const auto found = names_.find(store_.spelling(id->name()));
      return found == names_.end() ? std::nullopt : std::optional(found->second);
    }};
    return parse_type(data.value().at(0), datums_, diagnostics_, scope);
  }
  TypeId parse(const std::string& text) {
    const std::optional<TypeId> type = try_parse(text);
    EXPECT_TRUE(type) << diagnostics_.take();
    return type.value_or(kNeverType);
  }
  std::string error_of(const std::string& text) {
    EXPECT_FALSE(try_parse(text)) << text.substr(0, 200);
    return diagnostics_.take();
  }

  std::string normal(const std::string& text) { return table_.print(parse(text)); }
  std::string refine(const std::string& a, const std::string& b) {
    return table_.print(table_.refine(parse(a), parse(b)));
  }
  bool is_subtype(const std::string& a, const std::string& b) {
    return table_.is_subtype(parse(a), parse(b));
  }
  bool overlaps(const std::string& a, const std::string& b) {
    return table_.overlaps(parse(a), parse(b));
  }

  Machine machine_;
  Datums datums_{machine_.vm()};
  TypeTable& table_ = datums_.types();
  SourceMap sources_;
  Diagnostics diagnostics_{sources_};
  SyntaxStore store_{datums_};
  std::map<std::string, TypeId> names_;
};

}  // namespace jird
