;;; Classes and typed procedures, whose signatures `diagnostics-of` can see.
(export #t)

(defstruct Tool ((mass : :fixnum) (spare :? Tool)))
(defstruct (Saw Tool) ())
(defstruct (Axe Tool) ())
(defclass Sharp ())
(defclass Heavy ())
(interface Cutter (cut!))
(defmethod {cut! Saw} (lambda (self) 'sawn))

(def (unknown value) (vector-ref (vector value) 0))
(def (lift (tool : Tool)) tool.mass)
(def (hone (blade : Sharp)) blade)
(def (use (cutter : Cutter)) (cutter.cut!))
