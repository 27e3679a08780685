;; This line is read.
(import :std/misc/text :std/test :std/test/diagnostics)
(export text-test)

(def text-test
  (test-suite "include-text"
    (test-case "a file beside the source"
      (check (string-prefix? ";; This line is read.\n" (include-text "text-test.ss")) => #t))
    (test-case "a missing file"
      (check (length (diagnostics-of (include-text "missing"))) => 1))))
