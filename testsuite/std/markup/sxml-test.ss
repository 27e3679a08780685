(import :std/markup/sxml :std/test)
(export sxml-test)

(def (html sxml) (write-sxml sxml xml?: #f quote-char: #\'))

(def sxml-test
  (test-suite "SXML as HTML"
    (test-case "void and raw elements"
      (check-output (html '((*DECL* DOCTYPE html) (p) (input (@ (checked) (v "'"))) (script "a<b")))
                    "<!DOCTYPE html><p></p><input checked v='&#39;'><script>a<b</script>"))
    (test-case "text that would end a script"
      (check-exception (with-output-to-string (cut html '(script "</SCRIPT>")))
                       contract-violation-error?))))
