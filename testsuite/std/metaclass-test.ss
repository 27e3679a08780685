(import :std/test :std/metaclass)
(export metaclass-test)

(defstruct (Meta class) ())
(defclass Thing () metaclass: Meta::t)

(def metaclass-test
  (test-suite "metaclasses"
    (test-case "a class is an instance of its metaclass"
      (check [(Meta? Thing::t) (Meta? Meta::t)] => '(#t #f)))))
