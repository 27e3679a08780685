// The executables of a build, which are made from its compiled modules.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "driver/gerbil/build_jobs.h"
#include "driver/gerbil/build_plan.h"

namespace jird {

// What has become of one of the user's modules.
struct BuiltModule {
  std::filesystem::path file;
  std::string c_key;
  bool has_failed = false;
  std::optional<CompiledModule> unwritten = {};  // it is only for a program
};
using BuiltModules = std::map<const Module*, BuiltModule>;

// Starts on the entry's executable, unless that is up to date or needs a module that has failed.
// `main` is null for an R7RS program, which is no module.
void start_program(const BuildPlan& plan, const BuildEntry& entry, Module* main,
                   const BuiltModules& built, BuildJobs& jobs);

}  // namespace jird
