;; The second run reads the interface file that the first one wrote.
;; RUN: jird ir --interface %s
;; RUN: jird ir --interface %s
(export #t)
(defstruct Seat (row))
(interface Venue (seat n) => (Maybe Seat))
(deftype Place Seat)

(def (find-seat (row : :list)) => (Maybe (Maybe Place)) (find Seat? row))
;; CHECK: signatures#find-seat
;; CHECK-NEXT: (@lambda 1 #f signature: (return: (nullable {{.*}}signatures#Seat::t) arguments: (list::t) unchecked: {{.*}}signatures#__find-seat)))
(def (flush x) => (Maybe :void) x)
;; CHECK: (return: (nullable void::t) arguments: (t::t))))
(def (anything x) => (Maybe :t) x)
;; CHECK: (return: (nullable t::t) arguments: (t::t))))
(def (mixed (a :? :fixnum) (b :- :string) (c :~ odd? : :fixnum) d . more) => :string b)
;; CHECK: (@lambda (4) #f signature: (return: string::t arguments: ((nullable fixnum::t) t::t #f t::t . t::t) unchecked:
(def (open (venue : Venue) (hour : :fixnum := 9)) => (Maybe Venue) venue)
;; CHECK: (@case-lambda
;; CHECK-NEXT: (@lambda 1 #f signature: (return: (nullable {{.*}}#Venue::t) arguments: ({{.*}}#Venue::t) unchecked:
;; CHECK-NEXT: (@lambda 2 #f signature: ({{.*}}#Venue::t fixnum::t) unchecked:
(def (book name: (name : :string)) => :symbol 'booked)
;; CHECK: (@lambda (0) #f signature: (return: symbol::t)))
(def (number-or-false x) (and x 1))
;; CHECK: (return: (nullable fixnum::t) arguments: (t::t))))
(def (text-or-false x) (and x "one"))
;; CHECK: (return: (nullable string::t) arguments: (t::t))))
(def last-row #f)
(def (sit!) (set! last-row 12))
;; CHECK: signatures#last-row
;; CHECK-NEXT: (nullable fixnum::t))
