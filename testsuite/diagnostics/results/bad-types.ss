;; RUN: jird check %s
;; STATUS: 1
(def wrapped (Maybe 3))
;; CHECK: :3:14: error: `Maybe` is no expression
(def (greet (name : (Maybe :string))) name)
;; CHECK: :5:21: error: `Maybe` is only for a result, after `=>`; here, write `:? Type`
(def (parser Maybe) (lambda (text) => (Maybe :number) text))
;; CHECK: :7:39: error: `Maybe` has another meaning here
;; CHECK: :7:14: note: it is bound here
(def (cell text) => (Maybe :number :symbol) text)
;; CHECK: :10:21: error: `Maybe` takes exactly one type
(def (favourite choices) => (Maybe wrapped) choices)
;; CHECK: :12:36: error: `wrapped` is not a type
(def (label x) => :? :string x)
;; CHECK: :14:19: error: expected `Type` or `(Maybe Type)` after `=>`, but got `:?`
