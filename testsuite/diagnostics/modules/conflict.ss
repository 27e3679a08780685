;; Two imports give one name different meanings.
;; RUN: jird check %s
;; STATUS: 1
(import "lib/left"
        "lib/right")
;; CHECK: :5:9: error: `name` is imported twice, with different meanings
;; CHECK: :4:9: note: first imported here
;; CHECK-NOT: error:
