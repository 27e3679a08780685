;; Readers that are at their end, and writers that drop everything.
(import ./interface ./buffers/items)
(export dummy-reader dummy-writer dummy-string-reader dummy-string-writer)

(defstruct dummy () final: #t)

(def (read-nothing self items start end need) (read-at-least start end need (lambda (at) 0)))
(def (drop-all self items start end) (fx- end start))

(defmethod {read dummy} read-nothing)
(defmethod {read-string dummy} read-nothing)
(defmethod {write dummy} drop-all)
(defmethod {write-string dummy} drop-all)
(defmethod {close dummy} void)

;; A Reader that is at its end.
(def dummy-reader (Reader (dummy)))
;; A Writer that drops everything.
(def dummy-writer (Writer (dummy)))
;; A StringReader that is at its end.
(def dummy-string-reader (StringReader (dummy)))
;; A StringWriter that drops everything.
(def dummy-string-writer (StringWriter (dummy)))
