;; RUN: jird run -cc-options "-DFACTOR='(1 + 2)'" %s
;; RUN: JIRD_CC_OPTIONS=-DFACTOR=3 jird run --interpret %s
;; RUN: jird gxi -cc-options -DFACTOR=3 %s
(import ./lib/scale)
(displayln (scale 5) " " (crc "a"))
;; CHECK: 15 3904355907
