#include "middle/static/rejections.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "middle/flow/wording.h"

namespace jird::statics {
namespace {

using ast::Node;
using ast::Signature;
using Claimed = ast::Claim::Kind;
using std::string;

constexpr SourceError<string, string> kNotProcedure{
    "not-a-procedure", "`{}` is declared as `{}`, so it cannot be called"};
constexpr SourceError<string, string, size_t> kWrongCount{"wrong-argument-count",
                                                          "{} takes {}, but is given {}"};
constexpr SourceError<string, string, string, string> kWrongArgument{
    "wrong-argument", "{} needs {} for `{}`, but this is {}"};
constexpr SourceError<string, string> kImpossibleCast{"impossible-cast",
                                                      "this is {}, so it can never be {}"};
constexpr SourceError<string, string> kMaybeMismatch{"maybe-mismatch",
                                                     "the result must be {}, but this is {}"};
constexpr SourceError<string, string> kWrongResult{"wrong-result",
                                                   "the result must be {}, but this is {}"};
constexpr SourceError<string> kUnprovenResult{
    "unproven-result", "the result must be {}, but the type of this is not known"};
constexpr SourceError<string> kNullableResult{"nullable-result",
                                              "the result must be {}, but this may be #f"};

string name_of(const Node& callee) {
  const auto* reference = std::get_if<ast::Reference>(&callee.form);
  return reference != nullptr ? fmt::format("`{}`", reference->variable->name) : "this procedure";
}

size_t positional_count(const Signature& signature) {
  return std::ranges::count_if(signature.parameters,
                               [](const auto& parameter) { return !parameter.keyword; });
}

string describe_count(const Signature& signature) {
  const auto most = signature.has_rest ? std::nullopt : std::optional(positional_count(signature));
  return ir::counted_arguments(signature.required_count, most) +
         (signature.takes_keywords ? " without a keyword" : "");
}

class Rejections {
 public:
  Rejections(Expander& x, const Inference& inference, bool only_warns)
      : x_(x), lattice_(x.datums.types()), inference_(inference), only_warns_(only_warns) {}

  void examine_claim(const Obligation& obligation) {
    const ast::Claim& claim = *obligation.node->claim;
    const Estimate value = inference_[obligation.subject];
    const Span place = place_of(*obligation.node, claim.span);
    if (claim.kind == Claimed::Operand) {
      if (obligation.expects_failure || !lattice_.excludes(value, claim.type)) return;
      Diagnostic& error =
          certain_failure(kImpossibleCast, place, describe(value.type), describe(claim.type));
      error.label(claim.span, "the contract is here");
    } else if (claim.kind != Claimed::MaybeCheck) {
      if (Diagnostic* error = examine_result(claim, value, place)) {
        error->notes.insert(error->notes.begin(), {claim.span, "the result is declared here"});
      }
    }
  }

  void examine_call(const Obligation& obligation) {
    if (obligation.expects_failure) return;
    const auto& call = std::get<ast::Call>(obligation.node->form);
    if (obligation.subject != Cell::None) {
      const ast::Variable& variable = *std::get<ast::Reference>(call.callee->form).variable;
      const StaticType procedure{TypeId::of(types::Procedure)};
      const StaticType annotation = variable.annotation.value_or(procedure);
      if (lattice_.excludes(inference_[obligation.subject], procedure) &&
          lattice_.excludes({lattice_.declared({annotation.base})}, procedure)) {
        certain_failure(kNotProcedure, obligation.node->span, variable.name,
                        lattice_.spelling(annotation));
        return;
      }
    }
    if (obligation.signature != nullptr) examine_arguments(obligation, call);
  }

 private:
  string describe(StaticType type) {
    if (type.base == TypeId::of(types::False)) return "#f";
    return fmt::format("{}of type {}", type.is_nullable ? "#f or " : "",
                       lattice_.spelling({type.base}));
  }
  // After "needs".
  string describe_wanted(StaticType type) {
    return fmt::format("{}a value of type {}", type.is_nullable ? "#f or " : "",
                       lattice_.spelling({type.base}));
  }

  // The last expression of a body, if the user wrote it.
  Span place_of(const Node& node, Span otherwise) {
    const Node* last = &node;
    while (const auto* scope = std::get_if<ast::Scope>(&last->form)) last = scope->body;
    if (x_.sources.is_user_code(last->span)) return last->span;
    return x_.sources.is_user_code(node.span) ? node.span : otherwise;
  }

  template <typename... Args>
  Diagnostic& certain_failure(const SourceError<Args...>& kind, Span span,
                              const std::type_identity_t<Args>&... args) {
    if (!only_warns_) return x_.diagnostics.report(kind, span, args...);
    return x_.diagnostics.report(Warning<Args...>{kind.name, kind.format}, span, args...);
  }

  Diagnostic* examine_result(const ast::Claim& claim, Estimate body, Span place) {
    Diagnostics& diagnostics = x_.diagnostics;
    if (claim.kind == Claimed::MaybeResult) {
      if (!lattice_.excludes(body, claim.type)) return nullptr;
      return &diagnostics.report(kMaybeMismatch, place, describe(claim.type), describe(body.type));
    }
    const StaticType wanted = lattice_.declared(claim.type);
    if (lattice_.is_subtype(body.type, wanted)) return nullptr;
    const bool is_trusted = claim.kind == Claimed::TrustedResult;
    const string name = lattice_.spelling(wanted);
    if (body.type.is_nullable && !(is_trusted && body.is_likely)) {
      return &diagnostics.report(kNullableResult, place, describe(wanted))
                  .note(fmt::format("test it first, or declare `=> (Maybe {})`", name));
    }
    if (is_trusted) return nullptr;
    Diagnostic& error =
        body.type.base == kAnyType
            ? diagnostics.report(kUnprovenResult, place, describe(wanted))
            : diagnostics.report(kWrongResult, place, describe(wanted), describe(body.type));
    if (lattice_.is_view(wanted.base) || !lattice_.excludes(body, wanted)) {
      error.note(fmt::format("to check it when it runs, write `(: expression {})`", name));
    }
    return &error;
  }

  // The parameter that a literal keyword names.
  const Signature::Parameter* find_keyword(const Signature& signature, const Node& argument) {
    const auto* constant = std::get_if<ast::Constant>(&argument.form);
    if (constant == nullptr) return nullptr;
    const auto found = std::ranges::find(signature.parameters, std::optional(constant->datum),
                                         &Signature::Parameter::keyword);
    return found == signature.parameters.end() ? nullptr : &*found;
  }

  void examine_arguments(const Obligation& obligation, const ast::Call& call) {
    const Signature& signature = *obligation.signature;
    std::vector<std::pair<const Signature::Parameter*, size_t>> matched;
    auto next = signature.parameters.begin();
    size_t positional = 0;
    // Any other argument that is a keyword when the call runs would take the next one with it.
    bool is_count_sure = true;
    for (size_t i = 0; i < call.args.size(); ++i) {
      if (signature.takes_keywords) {
        if (const auto* named = find_keyword(signature, *call.args[i])) {
          if (++i < call.args.size()) matched.emplace_back(named, i);
          continue;
        }
        const StaticType keyword{TypeId::of(types::Keyword)};
        is_count_sure &= lattice_.excludes(inference_[obligation.arguments[i]], keyword);
      }
      ++positional;
      while (next != signature.parameters.end() && next->keyword) ++next;
      if (is_count_sure && next != signature.parameters.end()) matched.emplace_back(&*next++, i);
    }
    if (positional < signature.required_count ||
        (is_count_sure && !signature.has_rest && positional > positional_count(signature))) {
      if (!signature.is_typed_def) return;
      certain_failure(kWrongCount, obligation.node->span, name_of(*call.callee),
                      describe_count(signature), positional);
      return;
    }
    for (const auto& [parameter, i] : matched) {
      const Estimate argument = inference_[obligation.arguments[i]];
      if (lattice_.is_view(parameter->type.base) || !lattice_.excludes(argument, parameter->type)) {
        continue;
      }
      const Span span = call.args[i]->span;
      const Span whole = obligation.node->span;
      Diagnostic& error = certain_failure(
          kWrongArgument, x_.sources.is_user_code(span) ? span : whole, name_of(*call.callee),
          describe_wanted(parameter->type), parameter->name, describe(argument.type));
      if (x_.sources.is_user_code(whole) && !on_one_line(error.span, whole)) {
        error.label(whole, "in this call");
      }
    }
  }

  bool on_one_line(Span a, Span b) {
    const Location first = x_.sources.locate(a);
    const Location second = x_.sources.locate(b);
    return first.file == second.file && first.line == second.line;
  }

  Expander& x_;
  Lattice lattice_;
  const Inference& inference_;
  bool only_warns_;
};

}  // namespace

void report_rejections(Expander& x, const Inference& inference, bool only_warns) {
  Rejections rejections(x, inference, only_warns);
  for (const Obligation& claim : inference.claims()) rejections.examine_claim(claim);
  for (const Obligation& call : inference.calls()) rejections.examine_call(call);
}

}  // namespace jird::statics
