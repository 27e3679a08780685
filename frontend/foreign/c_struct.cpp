// `define-c-struct`: the types of a struct and of pointers to it, and its procedures.
#include <array>
#include <utility>

#include "frontend/foreign/foreign_module.h"
#include "frontend/foreign/forms.h"
#include "frontend/gerbil/forms.h"
#include "frontend/libraries/shapes.h"

namespace jird {
namespace {

using Kind = CType::Kind;

// A pointer into an object must not outlive it.
constexpr std::string_view kKeepOwner =
    "\n#define ___AT_END jird_keep_owner(___ps, ___out, ___in1);";

struct Member {
  std::string name;
  CType type;
};

CType with_release(CType type, std::string release) {
  type.release = std::move(release);
  return type;
}

class StructDefinition {
 public:
  StructDefinition(Expander& x, const Form& form, Body& body)
      : x_(x),
        form_(form),
        body_(body),
        name_(parse_c_identifier(x, x.parse_identifier(form[0]))) {}

  void define() {
    define_types();
    names_ = c_struct_procedures(x_, form_[0], member_ids_);
    define_predicate();
    define_whole();
    for (const Member& member : members_) define_accessors(member);
  }

 private:
  // Null if it is missing or #f.
  [[nodiscard]] Syntax* option(size_t position) const {
    const bool is_given = position < form_.size() && !is_atom(x_, form_[position], JIRD_FALSE);
    return is_given ? form_[position] : nullptr;
  }

  void define_types() {
    whole_ = {Kind::Struct, option(4) != nullptr ? name_ : "struct " + name_};
    whole_.tags = {name_};
    whole_.release = "free";
    if (Syntax* tags = option(3)) {
      for (Syntax* tag : x_.parse_list(tags, "a list of tags")) {
        whole_.tags.push_back(x_.spelling(x_.parse_identifier(tag)));
      }
    }
    borrowed_ = {.kind = Kind::Pointer, .spelling = whole_.spelling + '*', .is_nullable = true};
    for (const std::string& tag : whole_.tags) borrowed_.tags.push_back(tag + '*');
    NamedCTypes& types = module_.types;
    types.insert_or_assign(name_, whole_);
    types.insert_or_assign(name_ + "-borrowed-ptr*", borrowed_);
    types.insert_or_assign(name_ + "-shallow-ptr*", with_release(borrowed_, "free"));
    // A member may point to another of these.
    types.insert_or_assign(name_ + '*', borrowed_);
    parse_members();
    owning_ = with_release(
        borrowed_, option(2) != nullptr ? parse_c_identifier(x_, option(2)) : define_release());
    types.insert_or_assign(name_ + '*', owning_);
  }

  void parse_members() {
    if (option(1) == nullptr) return;
    for (Syntax* member : x_.parse_list(option(1), "a list of members")) {
      if (!member->is_pair()) x_.reject_shape(member, "(member . type)");
      member_ids_.push_back(x_.parse_identifier(member->car()));
      members_.push_back(
          {x_.spelling(member->car()), parse_c_type(x_, module_.types, member->cdr())});
      if (members_.back().type.kind == Kind::Void) x_.reject_shape(member, "the type of a value");
    }
  }

  std::string define_release() {
    for (const Member& member : members_) {
      if (member.type.is_text()) frees_ += fmt::format("free((void*)self->{}); ", member.name);
    }
    if (frees_.empty()) return "free";
    std::string function = name_ + "_ffi_free";
    module_.source(form_.syntax)
        .define(module_.text_at(
            form_.syntax,
            fmt::format("static ___SCMOBJ {}(void* p) {{ {}* self = p; {}free(p); return 0; }}",
                        function, whole_.spelling, frees_)));
    return function;
  }

  Syntax* next_id() { return x_.store.identifier_like(form_[0], names_[defined_++]); }

  void define_procedure(const CSignature& signature, const std::string& code) {
    ast::Node* procedure =
        module_.procedure(signature, module_.text_at(form_.syntax, code), form_.syntax, false);
    module_.define(body_, next_id(), [procedure] { return procedure; });
  }

  void define_predicate() {
    const std::array parts{x_.library_name("std/foreign/gambit", "tag-test", form_.syntax),
                           x_.store.identifier_like(form_[0], name_ + '*')};
    module_.define(body_, next_id(),
                   [&x = x_, test = list_at(x_, form_.syntax, parts)] { return x.expand(test); });
  }

  [[nodiscard]] CType subject() const {
    CType type = borrowed_;
    type.is_nullable = false;
    return type;
  }

  void define_whole() {
    const CType index = *built_in_c_type("size_t");
    define_procedure({{}, owning_},
                     fmt::format("___return(calloc(1, sizeof({})));", whole_.spelling));
    define_procedure({{subject()}, whole_}, "___return(*___arg1);");
    define_procedure({{index}, frees_.empty() ? owning_ : with_release(borrowed_, "free")},
                     fmt::format("___return(calloc(___arg1, sizeof({})));", whole_.spelling));
    define_procedure({{subject(), index}, borrowed_},
                     fmt::format("___return(___arg1 + ___arg2);{}", kKeepOwner));
    define_procedure({{subject(), index, subject()}, nothing_}, "___arg1[___arg2] = *___arg3;");
  }

  // A struct owns its strings, but not what its other members point to.
  void define_accessors(const Member& member) {
    const bool is_pointer = member.type.kind == Kind::Pointer;
    define_procedure(
        {{subject()}, is_pointer ? with_release(member.type, "") : member.type},
        fmt::format("___return(___arg1->{});{}", member.name, is_pointer ? kKeepOwner : ""));
    const std::string store = fmt::format("___arg1->{} = ___arg2;", member.name);
    define_procedure({{subject(), member.type}, nothing_},
                     member.type.is_text()
                         ? fmt::format("___text2 = (void*)___arg1->{}; {}", member.name, store)
                         : store);
  }

  Expander& x_;
  const Form& form_;
  Body& body_;
  ForeignModule& module_ = ForeignModule::of(x_);
  std::string name_;
  CType nothing_ = *built_in_c_type("void");
  CType whole_{};
  CType borrowed_{};
  CType owning_{};
  std::vector<Syntax*> member_ids_;
  std::vector<Member> members_;
  std::string frees_;
  std::vector<std::string> names_;
  size_t defined_ = 0;
};

}  // namespace

std::vector<std::string> c_struct_procedures(Expander& x, Syntax* name, SyntaxList members) {
  const std::string tag = x.spelling(x.parse_identifier(name));
  std::vector<std::string> names{tag + "-ptr?",      "malloc-" + tag,
                                 "ptr->" + tag,      "malloc-" + tag + "-array",
                                 tag + "-array-ref", tag + "-array-set!"};
  for (Syntax* member : members) {
    const std::string getter = tag + '-' + x.spelling(x.parse_identifier(member));
    names.insert(names.end(), {getter, getter + "-set!"});
  }
  return names;
}

void define_c_struct(Expander& x, const Form& form, Body& body) {
  StructDefinition(x, form, body).define();
}

}  // namespace jird
