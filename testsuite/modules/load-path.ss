;; GERBIL_LOADPATH is searched in order, and before GERBIL_PATH.
;; RUN: GERBIL_LOADPATH=absent::lib/first:lib/second GERBIL_PATH=lib/home jird run --interpret %s
;; RUN: GERBIL_LOADPATH=lib/second GERBIL_PATH=lib/home jird run --interpret -I lib/first %s
(import "lib/show" :where :only-home)
(show where only-home)
;; CHECK: (first home)
