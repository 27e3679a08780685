// What is generated stays on the line of its form, so that clang blames that.
#include "frontend/foreign/c_source.h"

#include <fmt/format.h>

#include <utility>

#include "frontend/c_string.h"
#include "frontend/foreign/c_values.h"

namespace jird {
namespace {

using Kind = CType::Kind;

// Surrounds `inner` with the macros of a custom conversion.
std::string converting(std::string_view macro, const std::string& operands,
                       const std::string& inner) {
  return fmt::format(" ___BEGIN_{0}({1}) {2} ___END_{0}({1}) ", macro, operands, inner);
}

constexpr std::string_view kErrorVariables =
    "___SCMOBJ ___err = ___FIX(___NO_ERR), ___errdata = ___FAL; ";

// The function for a row, with its entry.
std::string function_for(const ForeignRow& row, const std::string& body, uint64_t objects = 0) {
  std::string params;
  std::string args;
  for (size_t i = 0; i < row.params.size(); ++i) {
    const bool is_double = row.params[i] == types::Double;
    params += fmt::format(", {} ___in{}", is_double ? "double" : "jird_value", i + 1);
    args += fmt::format(", {}(args[{}])", is_double ? "jird_double_of" : "", i);
  }
  const bool is_double = row.result == types::Double;
  return fmt::format(
      "{0} {1}(jird_vm* ___ps{2}) {{ {3} }} "
      "static jird_value {1}_call(jird_vm* vm, const jird_value* args) {{ return {4}({1}(vm{5})); "
      "}} "
      "const jird_foreign_entry {1}{6} = {{{7}, {8}ul, {1}_call}};",
      is_double ? "double" : "jird_value", row.c_name, params, body,
      is_double ? "jird_bits_of" : "", args, kEntrySuffix, row.params.size(), objects);
}

std::string call_of(const std::string& function, const CSignature& signature) {
  std::vector<std::string> args;
  for (size_t i = 1; i <= signature.params.size(); ++i) args.push_back(fmt::format("___arg{}", i));
  return fmt::format("{}{}({});",
                     signature.result.kind == Kind::Void ? "" : "___result = ", function,
                     fmt::join(args, ", "));
}

std::string result_variable(const CType& type) {
  return type.kind == Kind::Void ? "" : type.spelling + " ___result = {}; ";
}

}  // namespace

std::string line_directive(std::string_view file, size_t line) {
  return fmt::format("\n#line {} {}\n", line, c_string_literal(file));
}

std::string CSource::next_name() { return fmt::format("{}_{}", prefix_, ++count_); }

std::string CSource::descriptor(const CType& type) {
  if (type.kind != Kind::Pointer && type.kind != Kind::Struct) return "";
  std::string tags;
  for (const std::string& tag : type.tags) tags += c_string_literal(tag) + ", ";
  std::string& name = descriptors_[tags + type.release];
  if (!name.empty()) return '&' + name;

  name = next_name();
  const bool releases = !type.release.empty();
  std::string text =
      fmt::format("static const char* const {}_tags[] = {{{}NULL, NULL}}; ", name, tags);
  if (releases)
    text += fmt::format("static void {}_release(void* p) {{ {}(p); }} ", name, type.release);
  text += fmt::format("static const jird_foreign_type {0} = {{{0}_tags[0], {1}, {0}_tags + 1}};",
                      name, releases ? name + "_release" : "NULL");
  define({place_, text});
  return '&' + name;
}

// The result may point to the code's own variables, so it is converted in their scope.
std::string CSource::code_block(const CSignature& signature, const CText& code, bool unboxes) {
  const CType& result = signature.result;
  std::string ending = "___out = ___result;";
  if (result.kind == Kind::Custom) {
    ending = converting("CFUN_" + result.to_scheme, "___result, ___out", "");
  } else if (!unboxes) {
    ending = fmt::format("___out = {};", from_c(result, "___result", descriptor(result)));
  }
  return fmt::format(
      "{0}{{\n#undef ___return\n#define ___return{1}{2}{3}{4}; ___done:; {5}"
      "\n#ifdef ___AT_END\n___AT_END\n#undef ___AT_END\n#endif{4}}}",
      result_variable(result),
      result.kind == Kind::Void ? " goto ___done"
                                : "(...) do { ___result = (__VA_ARGS__); goto ___done; } while (0)",
      code.place, is_c_identifier(code.text) ? call_of(code.text, signature) : code.text, place_,
      ending);
}

ForeignRow CSource::add_procedure(const CSignature& signature, const CText& code,
                                  bool may_call_back) {
  place_ = code.place;
  ForeignRow row{next_name(),
                 {},
                 scheme_type(signature.result, true),
                 may_call_back || may_fail_from_c(signature.result)};
  std::string checks;
  uint64_t objects = 0;
  for (const CType& type : signature.params) {
    objects |= type.kind == Kind::Object ? uint64_t{1} << row.params.size() : 0;
    row.params.push_back(may_call_back ? types::Any : scheme_type(type, false));
    const std::string check =
        check_for_c(type, fmt::format("___in{}", row.params.size()), descriptor(type));
    const bool is_checked = !check.empty() && row.params.back() != types::Double;
    if (is_checked) checks += fmt::format("if (!{}) return JIRD_FAILED; ", check);
    row.fails |= is_checked || type.kind == Kind::Custom;
  }
  if (row.fails && row.result == types::Double) row.result = types::Flonum;
  const bool unboxes = row.result == types::Double;

  std::string body = code_block(signature, code, unboxes);
  for (size_t i = row.params.size(); i > 0; --i) {
    const CType& type = signature.params[i - 1];
    const std::string in = fmt::format("___in{}", i);
    if (type.kind == Kind::Custom) {
      body = fmt::format(
          "{} ___arg{}; {}", type.spelling, i,
          converting("CFUN_" + type.to_c, fmt::format("{0}, ___arg{1}, {1}", in, i), body));
      continue;
    }
    std::string value = row.params[i - 1] == types::Double ? in : to_c(type, in);
    // The code may move its argument along the string.
    if (type.is_text()) value = fmt::format("___text{}", i);
    body = fmt::format("{} ___arg{} = {}; {}", type.spelling, i, value, body);
    if (type.is_text())
      body = fmt::format("void* {0} = {1}; {2} free({0});", value, to_c(type, in), body);
  }
  const std::string_view failing =
      row.fails ? "if (___err != ___FIX(___NO_ERR)) return jird_fail_conversion(___ps, ___errdata);"
                : "";
  body = fmt::format("{}{}{} ___out = 0; {} {} return ___out;", checks, kErrorVariables,
                     unboxes ? "double" : "___SCMOBJ", body, failing);
  define({place_, function_for(row, body, objects)});
  if (!may_call_back) return row;

  ForeignRow address{next_name(), {}, types::Fixnum, false};
  define({place_, function_for(address, fmt::format("return (jird_value)&{}{};", row.c_name,
                                                    kEntrySuffix))});
  return address;
}

std::string CSource::callback_body(const CSignature& signature, const std::string& callback) {
  const CType& result = signature.result;
  const std::string fail = fmt::format("jird_fail_callback(___ps, &{});", callback);
  std::string body;
  if (result.kind == Kind::Custom) {
    body = converting("SFUN_" + result.to_c, "___out, ___result", "");
  } else if (result.kind != Kind::Void) {
    body = fmt::format("___result = {};", to_c(result, "___out"));
    const std::string check = check_for_c(result, "___out", descriptor(result));
    if (!check.empty()) body = fmt::format("if ({}) {} else {}", check, body, fail);
  }
  body = fmt::format(
      "___SCMOBJ ___out = jird_call_back(___ps, &{}, (jird_value*)___in, {}); "
      "if (___out != JIRD_FAILED) {{ {} }}",
      callback, signature.params.size(), body);
  for (size_t i = signature.params.size(); i > 0; --i) {
    const CType& type = signature.params[i - 1];
    const std::string arg = fmt::format("___arg{}", i);
    body =
        type.kind == Kind::Custom
            ? converting("SFUN_" + type.to_scheme, fmt::format("{}, ___in[{}], {}", arg, i - 1, i),
                         body)
            : fmt::format("___in[{}] = {}; {}", i - 1, from_c(type, arg, descriptor(type)), body);
  }
  return fmt::format(
      "{}jird_vm* ___ps = jird_enter_callback(&{}); if (___ps != NULL) {{ {}___SCMOBJ ___in[{}]; "
      "{} "
      "if (___err != ___FIX(___NO_ERR)) {{ jird_fail_conversion(___ps, ___errdata); {} }} }} {}",
      result_variable(result), callback, kErrorVariables, signature.params.size() + 1, body, fail,
      result.kind == Kind::Void ? "" : "return ___result;");
}

ForeignRow CSource::add_callback(const CSignature& signature, const CText& name,
                                 std::string_view scope) {
  place_ = name.place;
  std::vector<std::string> params;
  params.reserve(signature.params.size());
  for (const CType& type : signature.params) {
    params.push_back(fmt::format("{} ___arg{}", type.spelling, params.size() + 1));
  }
  if (params.empty()) params.emplace_back("void");
  const std::string head = fmt::format("{} {} {}({})", scope, signature.result.spelling, name.text,
                                       fmt::join(params, ", "));
  declare({place_, head + ';'});

  ForeignRow row{next_name(), {types::Procedure}, types::Void, false};
  const std::string callback = row.c_name + "_callback";
  const std::string body = callback_body(signature, callback);
  define({place_,
          fmt::format("static jird_callback {0} = {{\"{1}\", (void (*)(void)){1}}}; {2} {{ {3} }}",
                      callback, name.text, head, body)});
  define({place_, function_for(row, fmt::format("jird_define_callback(___ps, &{}, ___in1); "
                                                "return JIRD_VOID;",
                                                callback))});
  return row;
}

ForeignRow CSource::finish(ForeignCode code) const {
  ForeignRow row{prefix_ + "_start", {}, types::Void, false, std::move(code)};
  row.code.text = "#include \"runtime/abi/gambit.h\"\n" + declarations_ +
                  "#define ___result_voidstar ___result\n" + definitions_ +
                  function_for(row, "___vm = ___ps; {" + initialization_ + "} return JIRD_VOID;") +
                  '\n';
  return row;
}

}  // namespace jird
