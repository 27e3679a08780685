(import :std/test :std/text/csv)
(export csv-test)

(def (parse text) (call-with-input-string text read-csv-lines))
(def (text-of lines) (call-with-output-string (cut write-csv-lines lines <>)))

(def csv-test
  (test-suite "CSV"
    (test-case "reading"
      (check (parse " a b ,\"c,\"\"d\n\" ,\r\n\nλ") => '(("a b" "c,\"d\n" "") () ("λ")))
      (check (with-rfc4180-csv-syntax () (parse " a , b\n")) => '((" a " " b"))))
    (test-case "writing"
      (check (text-of '((1 a #f " x" "q\"") (""))) => "1,a,,\" x\",\"q\"\"\"\r\n\"\"\r\n")
      (let (lines [[""] [] ["" ""] [(make-string 200 #\,) "\r"]])
        (check (parse (text-of lines)) => lines)))
    (test-case "tabs as separators"
      (let (options (struct-copy creativyst-csv-options))
        (set! (csv-options-separator options) #\tab)
        (check (parameterize ((current-csv-options options)) (parse "a\t\tb,c"))
               => '(("a" "" "b,c")))))
    (test-case "mistakes"
      (for-each (lambda (text) (check-exception (parse text) error?)) ["\"a" "a\"b" "\"a\"b"])
      (check-exception (with-strict-rfc4180-csv-syntax () (parse "é")) error?)
      (check-exception (text-of [[car]]) contract-violation-error?))))
