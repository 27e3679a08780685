;; RUN: jird check %s
(import ./lib/parcels)
(export #t)
(def (required) (width 5 pad: 2))
(def (value) (width "a" pad: "b"))
(def (unknown) (width "a" margin: 2))
(def (result) (car (width "a")))
(def (exact) (Letter-stamp (make-Parcel weight: 1)))
(def (right) (width pad: 2 "a" 3))
(def (any-keyword) (lenient margin: 2 "a"))
(def (missing) (post 2))
(def (missing-by-alias) (mail))
(def (among-any-keywords) (lenient margin: 2))
(def (perhaps-a-keyword key) (post key "a"))
;; CHECK-NOT: .ss:
;; CHECK: .ss:4:17: warning: `width` needs a string as argument 1, but gets the number 5
;; CHECK: .ss:5:14: warning: `width` needs a number for `pad:`, but gets a string
;; CHECK: .ss:6:16: warning: `width` has no keyword `margin:`
;; CHECK: .ss:7:15: warning: `car` needs a pair, but gets a number
;; CHECK: .ss:8:14: warning: `Letter-stamp` needs an instance of `Letter`, but gets an instance of
;; CHECK-NOT: .ss:
;; CHECK: .ss:11:16: warning: `post` needs the keyword `to:`
;; CHECK: .ss:12:25: warning: `mail` needs the keyword `to:`
;; CHECK: .ss:13:27: warning: `lenient` takes 1 argument, but gets 0
;; CHECK-NOT: .ss:
