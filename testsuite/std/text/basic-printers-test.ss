(import :std/test :std/text/basic-printers)
(export basic-printers-test)

(def basic-printers-test
  (test-suite "basic printers"
    (test-case "printing"
      (check-output (write-n-chars 2 #\- (current-output-port)) "--")
      (check-output (display-integer/base -35 36) "-z")
      (check (display-integer/fit -10 4 #f base: 16) => "-00a"))
    (test-case "too narrow"
      (check-exception (display-integer/fit -10 2 #f) contract-violation-error?))))
