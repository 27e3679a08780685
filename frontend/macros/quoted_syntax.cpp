#include "frontend/macros/quoted_syntax.h"

#include <algorithm>
#include <unordered_map>

#include "frontend/libraries/libraries.h"
#include "frontend/macros/conversion.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

enum KeyField : uint8_t {
  kKeyModule,
  kKeyIsStdlib,
  kKeyPhase,
  kKeyPosition,
  kKeyDatum,
  kKeyFields
};

using ByKey = std::unordered_map<Datum, QuotedSyntax>;

// For code that this process did not expand. Ids need not be unique, so the datum must agree.
QuotedSyntax restore(Expander& x, Datum key) {
  const auto field = [&](KeyField index) { return jird_vector_items(x.datums[key])[index]; };
  const std::string id = string_to_utf8(field(kKeyModule));
  // The native code of a library module can run before a name has led to that module.
  if (field(kKeyIsStdlib) == JIRD_TRUE && x.libraries.modules_with_id(id).empty()) {
    x.libraries.load_internal(id.substr(0, id.find('~')), nullptr);
  }
  for (Module* home : x.libraries.modules_with_id(id)) {
    const auto phase = static_cast<int>(jird_fixnum_value(field(kKeyPhase)));
    const auto position = static_cast<size_t>(jird_fixnum_value(field(kKeyPosition)));
    Module& module = home->at_phase(phase);
    if (position < module.syntax_constant_count()) {
      Syntax* syntax = module.syntax_constant(position);
      if (jird_equal_p(x.datums.vm(), x.to_datum(syntax), field(kKeyDatum)) == JIRD_TRUE) {
        return {syntax, {&module.at_phase(std::max(phase - 1, 0)), 0}};
      }
    }
  }
  return {to_syntax(x, field(kKeyDatum), {}), {x.environment.here().module, 0}};
}

}  // namespace

Datum add_quoted_syntax(Expander& x, Syntax* syntax) {
  Module& module = x.environment.module();
  const Datum datum = std::get<ast::Constant>(x.quote(syntax)->form).datum;
  const Value vector = allocate_vector(x.datums.vm(), kKeyFields);
  Value* fields = jird_vector_items(vector);
  fields[kKeyModule] = make_string(x.datums.vm(), module.id);
  fields[kKeyIsStdlib] = jird_boolean(module.is_stdlib);
  fields[kKeyPhase] = jird_fixnum(module.phase);
  fields[kKeyPosition] = jird_fixnum(static_cast<int64_t>(module.add_syntax_constant(syntax)));
  fields[kKeyDatum] = x.datums[datum];
  const Datum key = x.datums.hold(vector);
  x.state<ByKey>().emplace(key, QuotedSyntax{syntax, x.environment.template_context()});
  return key;
}

QuotedSyntax& find_quoted_syntax(Expander& x, Value key) {
  ByKey& known = x.state<ByKey>();
  const Datum held = x.datums.hold(key);
  const auto found = known.find(held);
  return found != known.end() ? found->second : known.emplace(held, restore(x, held)).first->second;
}

std::vector<Pattern> compile_patterns(Expander& x, Syntax* syntax) {
  RuleKeywords keywords;
  for (Syntax* literal : x.parse_list(syntax->car(), "a list of literals")) {
    keywords.literals.insert(x.parse_identifier(literal)->name());
  }
  std::vector<Pattern> patterns;
  for (Syntax* pattern : syntax->cdr()->items()) patterns.emplace_back(x, pattern, keywords);
  return patterns;
}

Template compile_template(Expander& x, Syntax* syntax) {
  PatternVariables variables;
  for (Syntax* entry : syntax->cdr()->items()) {
    const auto index = static_cast<uint32_t>(variables.size());
    const auto depth = static_cast<uint32_t>(jird_fixnum_value(x.datums[entry->cdr()->atom()]));
    variables.emplace(entry->car()->name(), PatternVariable{index, depth, entry});
  }
  return {x, syntax->car(), variables, {}};
}

}  // namespace jird
