// The command line of `gxpkg`. The work is done in stdlib/std/tools/.
#include <unistd.h>

#include <cstdlib>
#include <memory>
#include <utility>

#include "backend/child_process.h"
#include "backend/files.h"
#include "driver/descriptions.h"
#include "driver/gerbil/tool.h"
#include "runtime/settings.h"

namespace jird {
namespace {

// Adds the name and the running to what `describe` gives.
template <typename Describe>
cli::Command package_command(const char* name, Describe describe, const char* module = "gxpkg") {
  const auto tool = std::make_shared<Tool>(Tool{.module = module, .command = name});
  cli::Command command = describe(*tool);
  command.name = name;
  command.run = [tool] { return tool->run(); };
  return command;
}

cli::Operand package_list(Tool& tool, const char* summary, bool is_optional = false) {
  return {
      .name = "PACKAGE", .summary = summary, .into = &tool.operands, .is_optional = is_optional};
}

cli::Option local_option() {
  return {.names = {"-l", "--local"}, .summary = "Use `./.gerbil`, which is the default"};
}

cli::Option force_option(Tool& tool) {
  return tool.option({"-f", "--force"}, "", "Do it even if other packages depend on this one");
}

constexpr const char* kPackageForms =
    "`HOST/USER/REPO`, a git URL or the path of a repository, and then perhaps `@TAG`";

cli::Command new_package(Tool& tool) {
  return {.summary = "Start a package in this folder",
          .details =
              "It writes `gerbil.pkg`, `build.ss`, `Makefile`, `.gitignore`, `NAME/lib.ss` "
              "and `NAME/main.ss`, unless one of them exists.",
          .options = {tool.option({"-p", "--package"}, "PREFIX",
                                  "The start of its module ids; by default your user name"),
                      tool.option({"-n", "--name"}, "NAME",
                                  "The name of its executable; by default that of this folder"),
                      tool.option({"-l", "--link"}, "PACKAGE", "Also link it as this package")},
          .examples = {{"gxpkg new -p acme -n shop", "Start the modules `:acme/shop/...`"}}};
}

cli::Command build_packages(Tool& tool) {
  return {
      .summary = "Build this package, or installed ones",
      .details =
          "It writes `manifest.ss`, and runs `build.ss`. Modules go to "
          "`$GERBIL_PATH/lib`, and executables to `$GERBIL_PATH/bin`.",
      .operands = {package_list(
          tool, "An installed package, or `all`; by default the one in this folder", true)},
      .options = {tool.option({"-R", "--release"}, "", "Make static executables"),
                  tool.option({"-O", "--optimized"}, "",
                              "Optimize each executable as a whole, which is the default"),
                  tool.option({"-g", "--debug"}, "", "Add names and lines for `gdb` and `perf`"),
                  tool.option({"-d", "--dependencies"}, "",
                              "First build the packages that it depends on"),
                  tool.option({"-r", "--dependents"}, "",
                              "Then build the packages that depend on it"),
                  local_option(), tool.global_option({"--global-env"})},
      .examples = {{"gxpkg build", "Build what has changed"},
                   {"gxpkg build --release", "Make executables that need no library"}},
      .variables = cli::joined<cli::Variable>(
          {{"GERBIL_BUILD_CORES", "How many compilers run at once; by default one for each core"},
           {"GERBIL_BUILD_RELEASE", "If it is set, as `--release`"},
           {"GERBIL_BUILD_DEBUG", "If it is set, as `--debug`"}},
          building_variables())};
}

cli::Command clean_packages(Tool& tool) {
  return {.summary = "Remove what was built",
          .operands = {package_list(
              tool, "An installed package, or `all`; by default the one in this folder", true)},
          .options = {local_option(), tool.global_option()},
          .examples = {{"gxpkg clean", "Remove this package's modules and executables"}}};
}

cli::Command manage_dependencies(Tool& tool) {
  return {.summary = "List or change the `depend:` of `gerbil.pkg`",
          .operands = {package_list(tool, kPackageForms, true)},
          .options = {tool.option({"-a", "--add"}, "", "Add the packages"),
                      tool.option({"-r", "--remove"}, "", "Remove them"),
                      tool.option({"-i", "--install"}, "", "Install them, or by default all"),
                      tool.option({"-u", "--update"}, "", "Update them, or by default all")},
          .examples = {{"gxpkg deps -a -i ../parser@v1.2", "Depend on a tag of a local repository"},
                       {"gxpkg deps -i", "Install all that this package depends on"}}};
}

cli::Command link_package(Tool& tool) {
  const auto add = [&tool](const std::string& word) { tool.operands.push_back(word); };
  return {
      .summary = "Let a folder stand for a package",
      .operands = {{.name = "PACKAGE", .summary = "The name that others depend on", .into = add},
                   {.name = "DIR", .summary = "The folder of its sources", .into = add}},
      .options = {tool.global_option()},
      .examples = {
          {"gxpkg link example.org/me/parser ../parser", "Work on a dependency in place"}}};
}

cli::Command unlink_packages(Tool& tool) {
  return {.summary = "Remove links, and what was built from them",
          .operands = {package_list(tool, "A linked package")},
          .options = {force_option(tool), tool.global_option()},
          .examples = {{"gxpkg unlink example.org/me/parser", "Stop using the linked folder"}}};
}

cli::Command install_packages(Tool& tool) {
  return {.summary = "Clone and build packages, and those that they depend on",
          .details = "A package's `build.ss` is a program, and runs with your rights.",
          .operands = {package_list(tool, kPackageForms)},
          .options = {tool.global_option()},
          .examples = {{"gxpkg install example.org/me/parser@v1.2", "Install a version"}},
          .variables = {{"GERBIL_PKG_GIT_USER", "If it is set, clone over ssh, and not https"}}};
}

cli::Command uninstall_packages(Tool& tool) {
  return {.summary = "Remove packages, and what was built from them",
          .operands = {package_list(tool, "An installed package")},
          .options = {force_option(tool), tool.global_option()},
          .examples = {{"gxpkg uninstall example.org/me/parser", "Remove one package"}}};
}

cli::Command update_packages(Tool& tool) {
  return {.summary = "Fetch packages again, and build them",
          .operands = {package_list(
              tool, "An installed package, with `@TAG` to move it there, or `all`")},
          .options = {tool.global_option()},
          .examples = {{"gxpkg update all", "Update every package"}}};
}

cli::Command list_packages(Tool& tool) {
  return {.summary = "List the installed packages",
          .options = {tool.global_option()},
          .examples = {{"gxpkg list", "Print each package with its tag"}}};
}

cli::Command search_packages(Tool& tool) {
  return {.summary = "Search the package directories",
          .operands = {{.name = "REGEX",
                        .summary = "Each must match the name or the description",
                        .into = &tool.operands,
                        .is_optional = true}},
          .options = {tool.option({"-d", "--directory"}, "URL", "Search only this directory"),
                      tool.option({"--list"}, "", "Print the result as a Scheme list"),
                      tool.global_option()},
          .examples = {{"gxpkg search xml", "Find the packages that mention XML"}}};
}

cli::Command manage_directories(Tool& tool) {
  return {
      .summary = "List or change the package directories",
      .operands = {{.name = "URL",
                    .summary =
                        "A repository that has a file `package-list`, or the URL of such a file",
                    .into = &tool.operands,
                    .is_optional = true}},
      .options = {tool.option({"-a", "--add"}, "", "Add the directories"),
                  tool.option({"-r", "--remove"}, "", "Remove them"), tool.global_option()},
      .examples = {{"gxpkg dir -a example.org/me/directory", "Search this one too"}}};
}

int run_in_environment(cli::Words words) {
  use_package_environment(false);
  std::string path = gerbil_path() / "bin";
  if (const std::string_view rest = environment_variable("PATH"); !rest.empty()) {
    path.append(":").append(rest);
  }
  setenv("PATH", path.c_str(), 1);
  execvp(words.front().c_str(), argv_of(words).data());
  throw_file_error("run", words.front());
}

cli::Command environment_command() {
  const auto words = std::make_shared<cli::Words>();
  return {.name = "env",
          .summary = "Run a command with this package's `GERBIL_PATH`, and its `bin/` on `PATH`",
          .usages = {"COMMAND [ARG...]"},
          .operands = {{.name = "COMMAND",
                        .summary = "The program, and its arguments",
                        .into = words.get()}},
          .examples = {{"gxpkg env hello world", "Run an executable of this package"},
                       {"gxpkg env gxi", "Start a REPL that can import its modules"}},
          .parsing = cli::Parsing::OptionsFirst,
          .run = [words] { return run_in_environment(*words); }};
}

}  // namespace

cli::Command describe_gxpkg() {
  return {
      .name = "gxpkg",
      .summary = "Manage Gerbil packages",
      .details =
          "Packages are kept in `$GERBIL_PATH/pkg`. Beside a `gerbil.pkg`, `GERBIL_PATH` is "
          "`./.gerbil` by default, and elsewhere `~/.gerbil`.",
      .subcommands =
          {package_command("new", new_package), package_command("build", build_packages),
           package_command("clean", clean_packages), package_command("deps", manage_dependencies),
           package_command("link", link_package), package_command("unlink", unlink_packages),
           package_command("install", install_packages),
           package_command("uninstall", uninstall_packages),
           package_command("update", update_packages), package_command("list", list_packages),
           package_command("search", search_packages, "directories"),
           package_command("dir", manage_directories, "directories"), environment_command()},
      .examples = {{"gxpkg install example.org/me/parser", "Clone and build a package"},
                   {"gxpkg list", "List the installed packages"}},
      .variables = source_variables(),
      .is_program = true,
  };
}

}  // namespace jird
