;; Instances as JSON objects, with a member for each slot.
;; For the library's own use.
(import :std/error ./options)
(export trivial-class->json-object (rename: trivial-class->json-object trivial-struct->json-object)
        trivial-json-object->class trivial-json-object->struct (struct-out JSON))

;; A hash table of the slots of an instance.
(def (trivial-class->json-object object)
  (list->hash-table
   (map (lambda (slot value)
          (cons (if (read-json-key-as-symbol?) slot (symbol->string slot)) value))
        (class-type-slot-list (object-type object))
        (cdr (struct->list object)))))

;; The members of a table whose keys are strings or symbols, by slot.
(def (slot-values class table)
  (let (slots (class-type-slot-list class))
    (hash-map (lambda (key value)
                (let (slot (make-symbol key))
                  (check-argument (memq slot slots) "a key that names a slot" key)
                  (cons slot value)))
              table)))

;; An instance whose slots have the members of the table.
(def (trivial-json-object->class class (table : :table))
  (apply make-instance class
         (concatenate (map (lambda (entry) [(symbol->keyword (car entry)) (cdr entry)])
                           (slot-values class table)))))

;; An instance whose slots have the members of the table. A slot without a member must have one in
;; `defaults`.
(def (trivial-json-object->struct class (table : :table) (defaults #f))
  (let (known (append (slot-values class table) (if defaults (slot-values class defaults) [])))
    (def (value-of slot)
      (cdr (or (assq slot known)
               (raise-bad-argument trivial-json-object->struct "a member for the slot" slot))))
    (apply make-instance class (map value-of (class-type-slot-list class)))))

;; A mixin for classes that are written so.
(defclass JSON ())
(defmethod {:json JSON} trivial-class->json-object)
