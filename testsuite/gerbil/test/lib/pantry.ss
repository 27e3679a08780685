;;; Typed procedures, for the suites that call them from another module.
(export #t)

(defstruct Jar ((name : :symbol) (grams : :fixnum)))

(def jars [(Jar 'rice 500) (Jar 'salt 80)])
(def shelf-name "top")

(def (find-jar (name : :symbol)) => (Maybe Jar)
  (find (lambda (jar) (eq? (Jar-name jar) name)) jars))
(def (jar-grams (jar : Jar)) => :fixnum jar.grams)
(def (fresh-jar wanted?) (and wanted? (Jar 'fresh 0)))
(def (refill (jar : Jar) (grams : :fixnum := 100) from: (from :? Jar := #f))
  (Jar jar.name grams))
(def (forget jar) => :void jar)

(defstruct Nut ((weight : :fixnum)))
(defstruct (Acorn Nut) ())
(defstruct Stone () final: #t)
(interface Edible (calories))
(defmethod {calories Nut} (lambda (self) (* 6 self.weight)))
(deftype Snack Nut)

(def (plain x) => (Maybe Nut) x)
