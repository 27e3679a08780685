;; RUN: jird explain %s
(export seat-of next-seat)
(defstruct Ticket ((seat : :fixnum) (next :? Ticket)))
(def (seat-of (t :? Ticket))
  (and t t.seat))
(def (next-seat (t : Ticket))
  t.next.seat)
;; CHECK-LABEL: seat-of  1 kept, 1 removed
;; CHECK: kept    type     `t` is #f or of type Ticket (entry)
;; CHECK: 5 │   (and t t.seat))
;; CHECK-NEXT: │          a
;; CHECK-NEXT: removed type
;; CHECK-LABEL: next-seat  2 kept, 1 removed
;; CHECK: known by the check on line 6
;; CHECK-NEXT: `t.next` is an instance of `Ticket`: it may be #f
;; CHECK-NEXT: test a stable copy
;; CHECK: text.ss: 2 of 5 checks removed (40%)
