(export #t)

(def verbose? #f)
(def hook (values (lambda () 1)))
(defmutable limit 2 : :fixnum)
(defmutable* depth 3)

(def (report) [verbose? (hook) limit (depth)])
