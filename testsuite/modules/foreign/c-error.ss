;; RUN: jird run %s
;; RUN: jird run --interpret %s
;; STATUS: 1
(begin-foreign
  (c-declare #<<END
int fine;
int wrong = nowhere;
END
  )
  (define-macro (define-number name code) `(define ,name (c-lambda () int ,code)))
  (define-number one
    "int n = 1;
     ___return(m);")
  (define two (c-lambda () int "undeclared")))
;; CHECK: c-error.ss:7: error: use of undeclared identifier 'nowhere'
;; CHECK: c-error.ss:13: error: use of undeclared identifier 'm'
;; CHECK: c-error.ss:14: error: call to undeclared function 'undeclared'
