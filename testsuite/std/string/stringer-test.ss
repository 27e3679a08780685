(import :std/test :std/string/stringer)
(export stringer-test)

(defstruct pet (name))
(defmethod {to-string pet} pet-name)

(def stringer-test
  (test-suite "to-string"
    (test-case "a method, a name, or else what `write` gives"
      (check (map to-string [(pet "Rex") "a" 'b c: 1.5 '("d")])
             => ["Rex" "a" "b" "c" "1.5" "(\"d\")"]))))
