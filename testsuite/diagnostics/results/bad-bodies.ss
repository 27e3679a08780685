;; RUN: jird check %s
;; RUN: jird run --interpret %s
;; STATUS: 1
(def (grade) => (Maybe :symbol)
  (displayln "grading")
  17)
;; CHECK: :6:3: error: the result must be #f or of type :symbol, but this is of type :fixnum
;; CHECK: :4:17: note: the result is declared here
(def (title (given :? :string)) => :string given)
;; CHECK: :9:44: error: the result must be of type :string, but this may be #f
;; CHECK: note: test it first, or declare `=> (Maybe :string)`
(def (point x y) => :string (vector x y))
;; CHECK: :12:29: error: the result must be of type :string, but this is of type :vector
(def (name-of x) => :string x)
;; CHECK: :14:29: error: the result must be of type :string, but the type of this is not known
;; CHECK: note: to check it when it runs, write `(: expression :string)`
(def (shout (word : :string)) (word 3))
;; CHECK: :17:31: error: `word` is declared as `:string`, so it cannot be called
(def (bad-count) (title))
;; CHECK: :19:18: error: `title` takes 1 argument, but is given 0
(def (bad-argument) (title 'emma))
;; CHECK: :21:29: error: `title` needs #f or a value of type :string for `given`, but this is of type :symbol
(def (bad-cast) (: #f :string))
;; CHECK: :23:20: error: this is #f, so it can never be of type :string
