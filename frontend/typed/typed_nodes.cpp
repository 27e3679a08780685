#include "frontend/typed/typed_nodes.h"

#include <utility>

#include "frontend/classes/support.h"
#include "frontend/libraries/libraries.h"
#include "frontend/typed/declarations.h"

namespace jird {

using ast::Node;

Node* typed_node(Expander& x, const Syntax* where, Node* code, TypedNode written) {
  use_registry(x);
  Node* node = &x.nodes.nodes.emplace_back(Node{where->span(), ast::Scope{{}, code, false}});
  x.state<TypedNodes>().all.insert_or_assign(node, std::move(written));
  return node;
}

Node* unknown_value(const Builder& make) {
  return call_primitive(make, "%root", {make.constant(jird_fixnum(0))});
}

Node* faulty_node(Expander& x, const Syntax* where) {
  return typed_node(x, where, unknown_value(x.at(where)), {TypedNode::Kind::Faulty});
}

Node* call_support(Expander& x, const Builder& make, std::string_view module, std::string_view name,
                   Nodes args) {
  Module& support = x.libraries.load_internal("std/types/" + std::string(module), nullptr);
  x.environment.module().add_import(support);
  const Binding* binding = support.find(x.store.name(name));
  return make.call(make.reference(std::get<ast::Variable*>(binding->meaning)), std::move(args));
}

Node* label_constant(Expander& x, const Builder& make, const std::string& label) {
  return make.constant(intern_keyword(x.datums.vm(), label));
}

Node* label_list(Expander& x, const Builder& make, const std::vector<std::string>& labels) {
  use_registry(x);
  const auto [entry, is_new] =
      x.state<TypedNodes>().label_lists.try_emplace({&x.environment.module(), labels});
  if (is_new) {
    std::vector<Value> keywords;
    keywords.reserve(labels.size());
    for (const std::string& label : labels)
      keywords.push_back(intern_keyword(x.datums.vm(), label));
    entry->second = x.datums.hold(make_list(x.datums.vm(), keywords));
  }
  return make.constant(x.datums[entry->second]);
}

}  // namespace jird
