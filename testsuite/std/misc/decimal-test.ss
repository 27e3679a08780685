(import :std/test :std/misc/decimal :std/error :std/parser/base)
(export decimal-test)

(def decimal-test
  (test-suite "decimal numbers"
    (test-case "digits and exponents"
      (check (map decimal? '(3/40 7 1/3 0.5 x)) => '(#t #t #f #f #f))
      (check (decimal->digits-exponent -3/40) => (values -75 -3))
      (check (decimal->digits-exponent 2500) => (values 25 2)))
    (test-case "parsing"
      (check (string->decimal "-1 000,25" group-separator: #\space decimal-mark: #\,) => -4001/4)
      (check (string->decimal "x 5d-1" start: 1 exponent-allowed: "d" allow-leading-whitespace?: #t)
             => 1/2)
      (def port (open-input-string "2.50 left"))
      (check [(parse-decimal port) (read port) (parse-decimal "12;")] => '(5/2 left 12))
      (for-each (lambda (text)
                  (check-exception (string->decimal text group-separator: #t exponent-allowed: #t)
                                   parse-error?))
                '("" "." "1," ",1" "1,,2" "1e" "1x" "1e99999999999")))
    (test-case "printing"
      (check (decimal->string -1/20) => "-.05")
      (check (decimal->string 5 scale: -1 integral-digits: 1 fractional-digits: 2 width: 6)
             => "  0.50")
      (check (decimal->string 9999/1000 width: 4 precision-loss-behavior: 'round) => "  10")
      (check (decimal->string 9999/1000 width: 4 precision-loss-behavior: 'truncate) => "9.99")
      (check-output (write-decimal 3/2 always-sign?: #t) "+1.5")
      (check (write-decimal 3/2 #f decimal-mark: #\,) => "1,5")
      (check-exception (decimal->string 1234 width: 3 precision-loss-behavior: 'round)
                       LossOfPrecision?)
      (check-exception (decimal->string 1/3) contract-violation-error?))))
