(import :std/misc/template :std/test)
(export template-test)

(def template-test
  (test-suite "misc/template"
    (test-case "holes"
      (check (apply-template "${a}+${b} costs $5 \\${a}$" a: "${b}" b: 2)
             => "${b}+2 costs $5 ${a}$")
      (check-output (write-template "<${x}>" (current-output-port) x: "λ") "<λ>"))
    (test-case "mistakes"
      (for-each (lambda (text) (check-exception (apply-template text) error?))
                ["${a}" "${a" "\\"]))))
