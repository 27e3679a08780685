;; Slots by name and by number. The numbers that programs see start at 1, after the class.
prelude: :gerbil/core/base
(import ./tables)
(export class-type-slot-table slot-ref slot-set! class-slot-offset class-slot-ref
        class-slot-set! unchecked-field-ref
        unchecked-field-set! make-class-slot-accessor make-class-slot-mutator %slot-position
        (rename: slot-ref unchecked-slot-ref) (rename: slot-set! unchecked-slot-set!)
        (rename: make-class-slot-accessor make-class-slot-unchecked-accessor)
        (rename: make-class-slot-mutator make-class-slot-unchecked-mutator)
        ##unchecked-structure-ref ##unchecked-structure-set! ##structure-length)

(def (%slot-name name)
  (if (%symbolic? name) name (%violation "a slot's name must be a symbol or a keyword" name)))

(def (%slot-position object name)
  (or (%cached-slot object (%slot-name name)) (%find-slot (%type-of object) name)))

(def (%no-slot object name) (%fail-as 'user "the object has no such slot:" (%list object name)))

;; Reads a slot by name. If there is none, it calls `(missing object name)`.
(def (slot-ref object name (missing : :procedure := %no-slot))
  (let (position (%slot-position object name))
    (if position (%instance-ref object position) (missing object name))))

;; Writes a slot by name, without its contract.
(def (slot-set! object name value (missing : :procedure := %no-slot))
  (let (position (%slot-position object name))
    (if position (%instance-set! object position value) (missing object name))))

;; The number of a slot, or #f.
(def (class-slot-offset class name)
  (let (position (%find-slot (%class->type class) (%slot-name name)))
    (and position (+ position 1))))

;; A new table from the names and keywords of its slots to their numbers.
(def (class-type-slot-table class)
  (def (entry name) (cons name (class-slot-offset class name)))
  (let (names (%type-slots (%class->type class)))
    (list->hash-table-eq (map entry (append names (map %slot-keyword names))))))

(def (%instance-of class object)
  (if (%record? object (%class->type class))
      object
      (%fail-as 'user "the object is no instance of the class:" (%list object class))))

;; As `slot-ref`, for an instance of the class.
(def (class-slot-ref class object name) (slot-ref (%instance-of class object) name))

;; As `slot-set!`, for an instance of the class.
(def (class-slot-set! class object name value) (slot-set! (%instance-of class object) name value))

(def (%require-slot class name)
  (or (class-slot-offset class name)
      (%fail-as 'user "the class has no such slot:" (%list class name))))

;; A procedure that reads this slot of an instance of the class.
(def (make-class-slot-accessor class (name : :symbol))
  (%require-slot class name)
  (lambda (object) (class-slot-ref class object name)))

;; A procedure that writes this slot of an instance of the class.
(def (make-class-slot-mutator class (name : :symbol))
  (%require-slot class name)
  (lambda (object value) (class-slot-set! class object name value)))

(def (%position-at object offset)
  (if (<= 1 offset (%instance-size object))
      (- offset 1)
      (%fail-as 'range "the object has no field at this offset:" (%list object offset))))

;; Reads a slot by number. The number is checked all the same.
(def (unchecked-field-ref (object : :record) (offset : :fixnum))
  (if (eq? offset 0)
      (%class-object (%type-of object))
      (%instance-ref object (%position-at object offset))))

;; Writes a slot by number. The number is checked all the same.
(def (unchecked-field-set! (object : :record) (offset : :fixnum) value)
  (%instance-set! object (%position-at object offset) value))

;; As `unchecked-field-ref`.
(def (##unchecked-structure-ref object offset class name) (unchecked-field-ref object offset))

;; As `unchecked-field-set!`, with the value before the number.
(def (##unchecked-structure-set! object value offset class name)
  (unchecked-field-set! object offset value))

;; One more than the number of its slots.
(def (##structure-length (object : :record)) (+ (%instance-size object) 1))
