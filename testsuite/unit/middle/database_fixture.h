// The type database, with the real library to hold it against.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "backend/evaluator/session.h"
#include "frontend/module.h"
#include "frontend/types/type_table.h"
#include "middle/database/database.h"
#include "middle/database/entry.h"

namespace jird::ir {

class DatabaseTest : public testing::Test {
 protected:
  static std::filesystem::path stdlib() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path() / "lib/jird/stdlib";
  }

  Module& module(std::string_view id) {
    Module* loaded = session_.frontend.load_module(id);
    if (loaded == nullptr) throw std::runtime_error(session_.diagnostics.render(false));
    return *loaded;
  }

  static ast::Variable* find_variable(const Module& module, std::string_view name) {
    const auto& variables = module.defined_variables();
    const auto found = std::ranges::find(variables, name, &ast::Variable::name);
    return found == variables.end() ? nullptr : *found;
  }

  Machine machine_;
  Vm* vm_ = machine_.vm();
  Session session_{vm_, SearchPath{stdlib(), {}}};
  Datums& datums_ = session_.datums;
  TypeTable& table_ = datums_.types();
  Program program_{datums_};
  Database database_{datums_};
};

}  // namespace jird::ir
