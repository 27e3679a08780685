(import :std/cli/shell :std/misc/process :std/test)
(export shell-test)

(def shell-test
  (test-suite "cli/shell"
    (test-case "a shell reads back each token"
      (def tokens ["plain" "" "a  b" "$HOME" "`x`" "\\\"'" "*;\n" "é"])
      (check (run-process ["sh" "-c" (escape-shell-tokens ["printf" "%s|" . tokens])])
             => (string-join [tokens ... ""] #\|))
      (check (escape-shell-token "a/b.c") => "a/b.c"))
    (test-case "variables"
      (check (->envvar 'my-app "--" "v" 2) => "MY_APP_V2"))))
