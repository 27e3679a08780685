// Decides whether an earlier interface can stand for a module, and loads what that imports.
#pragma once

#include <memory>

#include "frontend/interface/collection.h"

namespace jird::interface {

// `wanted` describes the interface that an expansion would give, and `where` is the import.
class Reuse {
 public:
  Reuse(Expander& x, Collection& collection, const Interface& wanted, const Syntax* where)
      : x_(x), collection_(collection), wanted_(wanted), where_(where) {}

  // From the store, or from the compiled module of `wanted`. Each gives null if it does not serve.
  std::unique_ptr<Interface> take_saved(const Module& module);
  std::unique_ptr<Interface> take_compiled();

 private:
  bool fits(const Interface& stored);
  void add_source(Interface& stored, const std::string& path, std::string text);
  bool load_dependencies(Interface& stored);
  Module* load_dependency(const Interface& importer, const Manifest::Dependency& wanted);

  Expander& x_;
  Collection& collection_;
  const Interface& wanted_;
  const Syntax* where_;
};

}  // namespace jird::interface
