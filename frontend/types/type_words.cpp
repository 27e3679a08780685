#include "frontend/types/type_words.h"

#include <algorithm>
#include <array>

namespace jird {
namespace {

using enum TypeKind;

constexpr auto kAtomNames = std::to_array<AtomName>({
    {"null", types::Null},
    {"boolean", types::Boolean},
    {"false", types::False},
    {"true", types::True},
    {"void", types::Void},
    {"eof", types::Eof},
    {"char", types::Char},
    {"number", types::Number},
    {"real", types::Real},
    {"integer", types::Integer},
    {"fixnum", types::Fixnum},
    {"bignum", types::Bignum},
    {"ratnum", types::Ratnum},
    {"flonum", types::Flonum},
    {"cpxnum", types::Cpxnum},
    {"symbol", types::Symbol},
    {"keyword", types::Keyword},
    {"string", types::String},
    {"bytevector", types::Bytevector},
    {"port", types::Port},
    {"procedure", types::Procedure},
    {"pair", types::Pair},
    {"vector", types::Vector},
    {"box", types::Box},
    {":object", types::Record},
    {":table", types::HashTable},
    {":values", types::Values},
    {":error-object", types::Error},
    {":other", types::Other},
    {":undefined", types::Undefined},
});
static_assert(kAtomNames[kOrderedAtoms].atoms == types::Pair);

constexpr auto kTypeForms = std::to_array<TypeForm>({
    {"or", Or, 0, TypeForm::kMany, "(or TYPE ...)"},
    {"and", And, 0, TypeForm::kMany, "(and TYPE ...)"},
    {"not", Not, 1, 1, "(not TYPE)"},
    {"pair", Pair, 2, 2, "(pair TYPE TYPE)"},
    {"list-of", ListOf, 1, 1, "(list-of TYPE)"},
    {"vector", Vector, 0, TypeForm::kMany, "(vector TYPE ...)"},
    {"vector-of", VectorOf, 1, 1, "(vector-of TYPE)"},
    {"box", Box, 1, 1, "(box TYPE)"},
    {"values", Values, 0, TypeForm::kMany, "(values TYPE ...)"},
    {"record", Record, 0, TypeForm::kMany, "(record LABEL: TYPE ... [& VARIABLE])"},
    {"variant", Variant, 0, TypeForm::kMany, "(variant LABEL: TYPE ... [& VARIABLE])"},
    {"->", Arrow, 1, TypeForm::kMany, "(-> PARAMETER ... RESULT [! EFFECT ...])"},
    {"opt", Optional, 1, 1, "(opt TYPE)"},
    {"key", Key, 2, 2, "(key LABEL: TYPE)"},
    {"rest", Rest, 1, 1, "(rest TYPE)"},
    {"predicate", Predicate, 1, 1, "(predicate TYPE)"},
    {"handler", Handler, 3, TypeForm::kMany, "(handler EFFECT TYPE TYPE [! EFFECT ...])"},
    {"mu", Mu, 2, 2, "(mu VARIABLE TYPE)"},
    {"forall", Forall, 2, 2, "(forall (VARIABLE ...) TYPE)"},
    {"exists", Exists, 2, 2, "(exists (VARIABLE ...) TYPE)"},
    {"lambda", Lambda, 2, 2, "(lambda (VARIABLE ...) TYPE)"},
    {"=>", Qualified, 1, TypeForm::kMany, "(=> CONSTRAINT ... TYPE)"},
    {"where", Where, 2, 2, "(where TYPE PREDICATE)"},
    {"cap", Cap, 2, 2, "(cap NAME TYPE)"},
    {"linear", Linear, 1, 1, "(linear TYPE)"},
    {"unused", Unused, 1, 1, "(unused TYPE)"},
});

}  // namespace

std::span<const AtomName> atom_names() { return kAtomNames; }

std::span<const TypeForm> type_forms() { return kTypeForms; }

const TypeForm* find_type_form(std::string_view keyword) {
  const auto found = std::ranges::find(kTypeForms, keyword, &TypeForm::keyword);
  return found == kTypeForms.end() ? nullptr : &*found;
}

std::string_view keyword_of(TypeKind kind) {
  return std::ranges::find(kTypeForms, kind, &TypeForm::kind)->keyword;
}

}  // namespace jird
