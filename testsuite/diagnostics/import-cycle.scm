;; The whole chain is shown.
;; RUN: jird check %s
;; STATUS: 1
(import (lib ping))
;; CHECK: import-cycle.scm:4:9: error: these libraries import each other: (lib ping) -> (lib pong) -> (lib ping)
;; CHECK: lib/ping.sld:2:11: note: (lib ping) imports (lib pong)
;; CHECK: lib/pong.sld:2:11: note: (lib pong) imports (lib ping)
;; CHECK-NOT: error:
