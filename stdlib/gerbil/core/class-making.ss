;; Classes that are made at run time, and the order of their ancestors.
prelude: :gerbil/core/base
(import ./instances)
(export make-class-type c4-linearize)

(def (%all? test items) (or (null? items) (and (test (car items)) (%all? test (cdr items)))))

(def (%list-of test items expectation)
  (if (and (list? items) (%all? test items)) (list-copy items) (%violation expectation items)))

(def (%checked-property property)
  (cons (car property)
        (if (and (memq (car property) '(print: equal:)) (not (boolean? (cdr property))))
            (%list-of symbol? (cdr property) "the slots must be a list of symbols")
            (cdr property))))

;; Every class has `object` and `t` at the end of its list, without naming them.
(def (%supertypes supers)
  (cond ((null? supers) '())
        ((memq (%class->type (car supers)) [(%type :t) (%type :object)]) (%supertypes (cdr supers)))
        (else (cons (%class->type (car supers)) (%supertypes (cdr supers))))))

;; A new class. `constructor` is the name of the method that initializes instances, or #f.
(def (make-class-type (id : :symbol) (name : :symbol) supers slots properties
                      (constructor :? :symbol))
  (let* ((properties (%list-of pair? properties "the properties must be a list of pairs"))
         (slots (%list-of symbol? slots "the slots must be a list of symbols"))
         (supers (%list-of %any-record? supers "the superclasses must be a list of classes"))
         (type (%class-type [name id slots constructor :: (map %checked-property properties)]
                            (%supertypes supers)))
         (metaclass (assq metaclass: properties)))
    (if (and metaclass (cdr metaclass))
        (%make-class-object (cdr metaclass) type)
        (%class-object type))))

;; Returns the precedence list, which starts with `reversed-head` turned round, and the nearest
;; struct among the ancestors.
(def (c4-linearize reversed-head supers
                   get-precedence-list: (precedence-list : :procedure)
                   struct: (struct? : :procedure)
                   eq: (same? : :procedure := eq?)
                   get-name: (name-of : :procedure := (lambda (class) class)))
  (def numbers '())
  (def structs '())
  (def (number-of class)
    (cond ((assoc class numbers same?) => cdr)
          (else (let (number (if (null? numbers) 0 (+ (cdar numbers) 1)))
                  (set! numbers (cons (cons class number) numbers))
                  (if (struct? class) (set! structs (cons number structs)))
                  number))))
  (def (numbered super)
    (let (classes (precedence-list super))
      (if (pair? classes)
          (map number-of classes)
          (%violation "a precedence list must start with its class" classes))))
  (let* ((lists (map numbered supers))
         (order (or (%linearize lists structs)
                    (%fail-as 'user "no precedence order fits the superclasses"
                              (map name-of supers))))
         (classes (list->vector (reverse (map car numbers))))
         (class-at (lambda (number) (vector-ref classes number)))
         (from-struct (member #t order (lambda (_ number) (memq number structs)))))
    (values (append (reverse reversed-head) (map class-at order))
            (and from-struct (class-at (car from-struct))))))
