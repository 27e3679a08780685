;; RUN: jird check %s
;; Arguments are sorted as the call would sort them, up to the first that may be any keyword.
(export #t)
(def (width text (scale 1) pad: (pad 1)) (+ pad (* scale (string-length text))))
(def (tag name: name) name)
(defclass Parcel (weight))
(defclass (Letter Parcel) (stamp))
(def (after-keyword) (width pad: 2 5))
(def (optional) (width "a" 'twice))
(def (value) (width "a" pad: "b"))
(def (too-few) (width pad: 2))
(def (too-many) (width "a" 1 2))
(def (unknown) (width "a" margin: 2))
(def (repeated) (width "a" pad: 1 pad: 2))
(def (no-value) (width "a" pad:))
(def (missing) (tag))
(def (proved x) (width "a" pad: x) (car x))
(def (exact) (Letter-stamp (make-Parcel weight: 1)))
(def (may-be-keyword k) (width k 2 "a"))
(def (marked) (width #!key "a"))
(def (keyword-as-value) (tag name: name:))
;; CHECK-NOT: .ss:
;; CHECK: .ss:8:22: warning: `width` needs a string as argument 3, but gets the number 5
;; CHECK: .ss:9:17: warning: `width` needs a number as argument 2, but gets a symbol
;; CHECK: .ss:10:14: warning: `width` needs a number for `pad:`, but gets a string
;; CHECK: .ss:11:16: warning: `width` takes 1 to 2 arguments without a keyword, but gets 0
;; CHECK: .ss:12:17: warning: `width` takes 1 to 2 arguments without a keyword, but gets 3
;; CHECK: .ss:13:16: warning: `width` has no keyword `margin:`
;; CHECK: .ss:14:17: warning: `width` gets `pad:` twice
;; CHECK: .ss:15:17: warning: `width` gets no value after `pad:`
;; CHECK: .ss:16:16: warning: `tag` needs the keyword `name:`
;; CHECK: .ss:17:36: warning: `car` needs a pair, but gets a number
;; CHECK: .ss:18:14: warning: `Letter-stamp` needs an instance of `Letter`, but gets an instance of
;; CHECK-NOT: .ss:
