(import :std/test :std/srfi/151)
(export srfi-151-test)

(def srfi-151-test
  (test-suite "SRFI 151"
    (test-case "works on fields of bits"
      (check (bit-field #b110100 2 5) => #b101)
      (check (bits->list (bitwise-if #b01 #b11 #b00) 2) => '(#t #f)))))
