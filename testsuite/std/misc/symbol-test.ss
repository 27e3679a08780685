(import :std/test :std/misc/symbol)
(export symbol-test)

(def symbol-test
  (test-suite "ordering names"
    (test-case "goes by the text"
      (check (list-sort symbol<? '(pear apple fig)) => '(apple fig pear))
      (check [(symbol<=? 'a 'b) (keyword>=? a: b:) ((compare-keyword>?) b: a:)] => '(#t #f #t))
      (check ((compare-symbolic number->string string<? #f) 10 9) => #t)
      (check-exception (symbol<? 'a "b") true))))
