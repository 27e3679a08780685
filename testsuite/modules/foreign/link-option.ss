;; RUN: jird run -ld-options -lz %s -ld-options
;; RUN: jird run -ld-options -lz --interpret %s -ld-options
(begin-foreign
  (c-declare "const char* zlibVersion(void);")
  (displayln ((c-lambda () char-string "zlibVersion")) (cdr (command-line))))
;; CHECK: 1.{{.*}}(-ld-options)
