;; The parts of an SXML node, and searches through its descendants.
(export (except-out #t element? attribute-list? descend))

(def (element? node) (and (pair? node) (symbol? (car node))))
(def (attribute-list? node) (and (pair? node) (eq? (car node) '@)))

;; The name of an element, or #f.
(def (sxml-e node) (and (element? node) (car node)))

;; A list of (name value), or #f.
(def (sxml-attributes node)
  (and (element? node) (pair? (cdr node)) (attribute-list? (cadr node)) (cdadr node)))

;; A list that is no element counts as its own children.
(def (sxml-children node)
  (cond ((sxml-attributes node) (cddr node))
        ((element? node) (cdr node))
        (else (if (pair? node) node []))))

;; The value of an attribute in a list of them, or #f.
(def (sxml-attribute-getq key attributes)
  (alet (entry (and attributes (assq (if (string? key) (string->symbol key) key) attributes)))
    (or (null? (cdr entry)) (cadr entry))))

;; The value of an attribute of a node, or #f.
(def (sxml-attribute-e node key) (sxml-attribute-getq key (sxml-attributes node)))

;; Calls `visit` on each outermost node that is wanted, and on its ancestors from the nearest. Stops
;; at the first true result, and gives it.
(def (descend node wanted? visit)
  (let search ((node node) (ancestors []))
    (if (wanted? node)
      (visit node ancestors)
      (let (ancestors (cons node ancestors))
        (ormap (cut search <> ancestors) (sxml-children node))))))

;; As `sxml-select`, where `convert` gets the ancestors too.
(def (sxml-select/context node (wanted? : :procedure) (convert (lambda (node _) node)))
  (def found [])
  (descend node wanted?
           (lambda (node ancestors) (set! found (cons (convert node ancestors) found)) #f))
  (reverse found))

;; As `sxml-find`, where `convert` gets the ancestors too.
(def (sxml-find/context node (wanted? : :procedure) (convert (lambda (node _) node)))
  (descend node wanted? convert))

;; The nodes, from this one down, that pass the test.
(def (sxml-select node (wanted? : :procedure) (convert identity))
  (sxml-select/context node wanted? (lambda (node _) (convert node))))

;; The first node, from this one down, that passes the test, or #f.
(def (sxml-find node (wanted? : :procedure) (convert identity))
  (sxml-find/context node wanted? (lambda (node _) (convert node))))

;; The children that pass the test.
(def (sxml-select* node (wanted? : :procedure) (convert identity))
  (map convert (filter wanted? (sxml-children node))))

;; The first child that passes the test, or #f.
(def (sxml-find* node (wanted? : :procedure) (convert identity))
  (alet (child (find wanted? (sxml-children node))) (convert child)))

;; A predicate for the elements of this name.
(def ((sxml-e? name) node) (eq? (sxml-e node) name))

;; A predicate for the elements with this `id`.
(def ((sxml-id? id) node) (equal? (sxml-attribute-e node 'id) id))

;; A predicate for the elements that have this `class`.
(def ((sxml-class? name) node)
  (let (classes (sxml-attribute-e node 'class))
    (and (string? classes) (member name (string-split classes #\space)) #t)))
