;; RUN: jird run %s
;; RUN: jird run --interpret %s
;; STATUS: 1
(begin-foreign
  (c-declare "const char* zlibVersion(void);")
  ((c-lambda () char-string "zlibVersion")))
;; CHECK: undefined symbol: zlibVersion
