;; Queries of SXML by abbreviated paths. A step maps a node to a list of nodes.
(import :std/error)
(export sxpath)

(def (nodes-of value)
  (if (or (null? value) (and (pair? value) (not (symbol? (car value))))) value [value]))
(def (children node) (if (pair? node) (cdr node) []))
(def (apply-step step nodes) (concatenate (map step nodes)))

(def ((has-name name) node)
  (case name
    ((*any*) #t)
    ((*text*) (string? node))
    ((*) (and (pair? node) (not (memq (car node) '(@ *PI* *COMMENT* *ENTITY*)))))
    (else (and (pair? node) (eq? (car node) name)))))

(def ((children-that wanted?) node) (filter wanted? (children node)))

;; In the order of the document.
(def (self-and-descendants node)
  (reverse (let add ((node node) (found [])) (foldl add (cons node found) (children node)))))

;; A position counts from 1, or back from -1. A path keeps the nodes in which it finds something.
(def (reducer part)
  (if (fixnum? part)
    (lambda (nodes)
      (let* ((count (length nodes)) (index (if (< part 0) (+ count part) (- part 1))))
        (if (< -1 index count) [(list-ref nodes index)] [])))
    (let (query (sxpath part))
      (cut filter (lambda (node) (pair? (query [node]))) <>))))

(def (step-for part)
  (match part
    ('// self-and-descendants)
    ((? symbol?) (children-that (has-name part)))
    ((? procedure?) (lambda (node) (nodes-of (or (part node) []))))
    (['equal? value] (children-that (cut equal? <> value)))
    (['eq? value] (children-that (cut eq? <> value)))
    ([head . parts]
     (let ((first (if (symbol? head) (step-for head) (sxpath head))) (reducers (map reducer parts)))
       (lambda (node) (foldl (lambda (reduce nodes) (reduce nodes)) (first node) reducers))))
    (else (raise-bad-argument sxpath "a step of a path" part))))

;; A procedure from a node, or a list of them, to the list of those that the path selects.
(def (sxpath (path : :list))
  (let (steps (map step-for path))
    (lambda (start) (foldl apply-step (nodes-of start) steps))))
