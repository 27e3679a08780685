;; The program gets the target's features and its macros get this machine's, from one module, and
;; whether or not a build for this machine has left interface files.
;; RUN: jird build -S --target x86_64-netbsd %s -o %t
;; RUN: jird run --interpret %s
;; RUN: jird check --target x86_64-netbsd %s
(import (for-syntax ./lib/passes-on) ./lib/passes-on)

(defsyntax (macro-side stx)
  (unless (equal? side (cond-expand (netbsd "wrong") (else "host"))) (error "not the host's" side))
  side)

(macro-side)
(cond-expand (netbsd only-on-netbsd) (else))
