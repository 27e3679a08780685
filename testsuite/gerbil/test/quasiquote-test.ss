;; Reading, printing and evaluating quasiquotes.
(import :std/test)
(export quasiquote-test)

(def (parse text) (call-with-input-string text read))

(def quasiquote-test
  (test-suite "quasiquote"
    (test-case "the prefixes stand for lists"
      (check (parse "`(p ,q ,@r)")
             => ['quasiquote ['p ['unquote 'q] ['unquote-splicing 'r]]])
      (check (parse "(p . ,q)") => ['p 'unquote 'q])
      (check (parse ", @p") => ['unquote '@p])
      (check-exception (parse "`(p ,)") true))
    (test-case "they are printed as they were written"
      (for-each (lambda (text) (check (object->string (parse text)) => text))
                '("`p" "`#(p ,@q)" "``(,,p ,@,@q ,',r)" "`[,p {,q r}]" "(, @p ,@@q)" "#`(#,p #,@q)"
                  "(quote)" "(unquote p q)" "(p unquote q)")))
    (test-case "one level"
      (def n 7)
      (def items '(8 9))
      (check `(n ,n ,@items . ,n) => '(n 7 8 9 . 7))
      (check `#(,@items ,(+ n 1) ,@[]) => '#(8 9 8))
      (check `(k: ,n 'n ',n) => '(k: 7 'n '7))
      (check `[,n] => '(@list 7))
      (check (eq? (cdr `(0 ,@items)) items) => #t)
      (check `(0 ,@n) => '(0 . 7)))
    (test-case "only the innermost commas of nested levels are evaluated"
      (def n 7)
      (def items '(8 9))
      (check ``(,n ,,n) => '`(,n ,7))
      (check ``(,@,@items) => '`((unquote-splicing 8 9)))
      (check ```(,,,n ,,n) => '``(,,7 ,,n)))
    (test-case "evaluating twice"
      (def (twice text) (eval (eval `(let ((sum '(+ 1 2)) (lists '((list 4) (list 5 6))))
                                       ,(parse text)))))
      (check (twice "``(p ,,sum)") => '(p 3))
      (check (twice "``(p ,',sum)") => '(p (+ 1 2)))
      (check (twice "``(p ,@',sum)") => '(p + 1 2))
      (check (twice "``(p ,,@lists q)") => '(p (4) (5 6) q))
      (check (twice "``(p ,@,@lists q)") => '(p 4 5 6 q))
      (check (twice "``(p . ,,@lists)") => '(p 4 5 6)))
    (test-case "a long run of constants"
      (let (run (iota 150))
        (check (eval ['quasiquote [run ... ',(+ 1 2) run ... ',@(list 4) run ...]])
               => [run ... 3 run ... 4 run ...])
        (check (eval ['quasiquote (list->vector [',(+ 1 2) run ...])])
               => (list->vector [3 run ...]))))
    (test-case "a comma needs a backquote"
      (check-exception (eval (parse "`(,,1)")) true))))
