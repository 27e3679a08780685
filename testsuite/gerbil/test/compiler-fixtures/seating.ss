;; Nullable parameters, dotted access and Maybe results, for a class and for an interface.
(export #t)

(defstruct Seat ((row : :fixnum) (next :? Seat)))
(interface Placed (place) => :fixnum)
(defmethod {place Seat} (lambda (self) self.row))

(def (class-truth (x :? Seat)) (if x (list (Seat? x) (: x Seat)) #f))
(def (class-and (x :? Seat)) (and x x.row))
(def (class-guard (x :? Seat)) (if (Seat? x) (list (Seat? x) (: x Seat)) #f))
(def (class-test (x :? Seat)) (Seat? x))
(def (class-assertion (x :? Seat)) (: x Seat))
(def (class-read (x :? Seat)) x.row)
(def (class-known (y : Seat)) (list (Seat? y) (: y Seat)))

(def (view-truth (x :? Placed)) (if x (list (Placed? x) (: x Placed)) #f))
(def (view-and (x :? Placed)) (and x (x.place)))
(def (view-guard (x :? Placed)) (if (Placed? x) (list (Placed? x) (: x Placed)) #f))
(def (view-test (x :? Placed)) (Placed? x))
(def (view-assertion (x :? Placed)) (: x Placed))
(def (view-call (x :? Placed)) (x.place))
(def (view-known (y : Placed)) (list (Placed? y) (: y Placed)))
(def (view-of-raw (y : Seat)) (Placed y))

(def (row-of (seat : Seat)) seat.row)
(def (next-row (seat : Seat)) seat.next.row)
(def (find-seat (seats : :list)) => (Maybe Seat) (and (pair? seats) (car seats)))
(def (find-placed (seats : :list)) => (Maybe Placed) (and (pair? seats) (car seats)))
