;; RUN: jird run --interpret %s
;; RUN: jird run %s
;; STATUS: 70
;; Reflection casts nothing, and a dotted call does not make up for that.
(export main)
(interface Named (name))
(interface (Titled Named))
(defstruct Person ())
(defmethod {name Person} (lambda (self) "Ada"))
(defstruct Seat ((holder :? Named)))
(defstruct (Throne Seat) ((holder :? Titled)))
(def (holder-name (seat : Seat)) (seat.holder.name))
(def (main)
  (displayln (holder-name (Throne (Person))))
  (displayln (try (holder-name (Seat #f)) (catch (e) (interface-cast-error? e))))
  (let (seat (Seat (Person)))
    (slot-set! seat 'holder (Person))
    (holder-name seat)))
;; CHECK: Ada
;; CHECK-NEXT: #t
;; CHECK: the slot holder must hold a view of Named
