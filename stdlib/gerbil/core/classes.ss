;; Class objects. Each stands for a record type, which is what instances and compiled code hold.
prelude: :gerbil/core/base
(export class class::t class-type? class-type=? class-type-final? class-type-struct?
        class-type-sealed? class-type-metaclass? class-type-system? class-type-id class-type-name
        class-type-super class-type-flags class-type-fields class-type-precedence-list
        class-precedence-list class-type-slot-vector class-type-slot-list class-type-field-count
        class-type-properties class-type-constructor class-type-seal! subclass? substruct?
        direct-instance? struct-instance? class-instance? make-class-predicate %class-type-opaque?
        (rename: class-type-name ##type-name) (rename: class-type-id ##type-id)
        (rename: class-type-super ##type-super) (rename: direct-instance? immediate-instance-of?)
        (prefix-out (begin: class-type-id class-type-name class-type-super class-type-flags
                            class-type-fields class-type-precedence-list class-type-slot-vector
                            class-type-properties class-type-constructor)
                    &))

;; The class of classes, which a metaclass extends.
(defstruct class (name %type))

;; Whether it is a class.
(def class-type? class?)

;; The bits of `TypeFlag`.
(def (%has-flag? class flag) (odd? (quotient (%type-flags (%class->type class)) flag)))
;; Whether it is a struct, whose slots keep their places in its subclasses.
(def (class-type-struct? class) (%has-flag? class 2))
;; Whether no class may extend it.
(def (class-type-final? class) (%has-flag? class 4))

;; Whether it is a class of built-in values.
(def (class-type-system? class) (%has-flag? class 8))
;; Whether it refuses further methods.
(def (class-type-sealed? class) (%has-flag? class 16))

;; Whether it has a metaclass.
(def (class-type-metaclass? class) (%has-flag? class 32))
(def (%class-type-opaque? class) (%has-flag? class 2048))

;; Gambit's bits for opaque, extensible, concrete and named, and then Gerbil's.
(def (class-type-flags class)
  (def (bit set? value) (if set? value 0))
  (+ (bit (not (%type-compared (%class->type class))) 1)
     (bit (not (class-type-final? class)) 2)
     8
     16
     (bit (class-type-struct? class) 1024)
     (bit (class-type-sealed? class) 2048)
     (bit (class-type-metaclass? class) 4096)
     (bit (class-type-system? class) 8192)))

;; Makes it refuse further methods.
(def (class-type-seal! class) (%seal-type! (%class->type class)))

(def (%spec class) (%type-spec (%class->type class)))

;; Its name, as a symbol.
(def (class-type-name class) (car (%spec class)))
;; The symbol that tells it from other classes of that name.
(def (class-type-id class) (cadr (%spec class)))

;; The name of the method that initializes its instances, or #f.
(def (class-type-constructor class) (%type-constructor (%class->type class)))

;; Whether they have the same id.
(def (class-type=? a b) (eq? (class-type-id a) (class-type-id b)))

;; An association list of its own slots and its options.
(def (class-type-properties class)
  (def (public property)
    (if (eq? (car property) metaclass:)
        (cons metaclass: (%class-object (%type-of class)))
        (cons (car property) (list-copy (cdr property)))))
  [[direct-slots: :: (list-copy (list-ref (%spec class) 2))]
   [direct-supers: :: (map %class-object (%type-supers (%class->type class)))]
   :: (map public (list-tail (%spec class) 4))])

;; Its ancestors, the nearest first.
(def (class-type-precedence-list class) (map %class-object (%type-ancestors (%class->type class))))

;; Itself and its ancestors, the nearest first.
(def (class-precedence-list class) (cons class (class-type-precedence-list class)))

;; The nearest struct among its ancestors.
(def (class-type-super class)
  (let search ((rest (class-type-precedence-list class)))
    (cond ((null? rest) #f)
          ((class-type-struct? (car rest)) (car rest))
          (else (search (cdr rest))))))

;; The names of all its slots, in the order of an instance.
(def (class-type-slot-list class) (list-copy (%type-slots (%class->type class))))

;; The names of all its slots, from the index 1 on.
(def (class-type-slot-vector class) (list->vector (cons '__class (class-type-slot-list class))))
;; How many slots an instance has.
(def (class-type-field-count class) (length (%type-slots (%class->type class))))

;; For each slot that its super lacks: the name, 1 if it is not printed plus 4 if it is not
;; compared, and #f.
(def (class-type-fields class)
  (def type (%class->type class))
  (def super (class-type-super class))
  (def (field name)
    [name
     (+ (if (assq name (%type-printed type)) 0 1)
        (if (assq name (or (%type-compared type) '())) 0 4))
     #f])
  (let (own (list-tail (%type-slots type) (if super (class-type-field-count super) 0)))
    (list->vector (apply append (map field own)))))

;; Whether it is the other class, or extends it.
(def (subclass? class other) (%subtype? (%class->type class) (%class->type other)))

;; Whether it is the other class, or extends it as a struct.
(def (substruct? class other)
  (and (subclass? class other) (or (eq? class other) (class-type-struct? other))))

;; Whether the value is of exactly this class.
(def (direct-instance? class value)
  (let (type (%class->type class))
    (and (%any-record? value) (eq? (%type-of value) type))))

;; Whether the value is of this struct or of one that extends it.
(def (struct-instance? class value) (%record? value (%class->type class)))

;; Whether the value is of this class or of one that extends it.
(def (class-instance? class value) (%has-type? value (%class->type class)))

;; A predicate for what `class-instance?` holds of.
(def (make-class-predicate class)
  (let (type (%class->type class))
    (lambda (value) (%has-type? value type))))
