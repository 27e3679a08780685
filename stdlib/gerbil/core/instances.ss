;; Makes instances of a class that is known only at run time, and takes them apart.
prelude: :gerbil/core/base
(import ./classes ./dispatch ./slots)
(export object? object-type object-fill! make-object new-instance make-instance
        struct-instance-init! class-instance-init! constructor-init! struct-copy struct->list
        class->list %make-instance %make-class-object %init-by-name
        (rename: make-instance make-class-instance) (rename: object? ##structure?)
        (rename: object-type ##structure-type))

;; Whether it is an instance of a class or a record type.
(def (object? value) (%any-record? value))

;; The class of an instance.
(def (object-type (object : :record)) (%class-object (%type-of object)))

;; An instance with #f in every slot. No constructor runs.
(def (new-instance class)
  (if (or (class-type-system? class) (%class-type-opaque? class))
      (%fail-as 'user "cannot make an instance of the built-in class" (%list class))
      (%new-instance (%class->type class))))

;; As `new-instance`. The size is one more than the number of slots.
(def (make-object class (size : :fixnum))
  (if (= size (+ (class-type-field-count class) 1))
      (new-instance class)
      (%fail-as 'range "the size must be one more than the number of slots:" (%list class size))))

;; Puts the value in every slot, and gives the object.
(def (object-fill! (object : :record) value)
  (let fill ((position 0))
    (cond ((= position (%instance-size object)) object)
          (else (%instance-set! object position value)
                (fill (+ position 1))))))

(def (%require-room object count)
  (if (< (%instance-size object) count)
      (%fail-as 'user "there are more values than slots:" (%list count))))

(defrules %init-in-order ()
  ((_ object count (position value) ...)
   (begin (%require-room object count) (%instance-set! object position value) ...)))

;; Fills the first slots with the values, in order.
(def struct-instance-init!
  (case-lambda
    (((object : :record) a) (%init-in-order object 1 (0 a)))
    (((object : :record) a b) (%init-in-order object 2 (0 a) (1 b)))
    (((object : :record) a b c) (%init-in-order object 3 (0 a) (1 b) (2 c)))
    (((object : :record) a b c d) (%init-in-order object 4 (0 a) (1 b) (2 c) (3 d)))
    (((object : :record) . values)
     (%require-room object (length values))
     (let fill ((position 0) (rest values))
       (if (pair? rest)
           (begin (%instance-set! object position (car rest))
                  (fill (+ position 1) (cdr rest))))))))

;; A macro, so that the optimizer sees which class's slots each use may write.
(defrules %init-by-name ()
  ((_ object arguments)
   (let fill ((rest arguments))
     (cond ((null? rest) (%void))
           ((and (%symbolic? (car rest)) (pair? (cdr rest)) (%slot-position object (car rest)))
            => (lambda (position)
                 (%instance-set! object position (cadr rest))
                 (fill (cddr rest))))
           (else
            (%fail-as 'user "expected a slot's keyword and a value, but got" (%list rest)))))))

;; Fills slots from keyword arguments.
(def (class-instance-init! (object : :record) . arguments) (%init-by-name object arguments))

;; Initializes the object by the method of that name.
(def (constructor-init! class (name : :symbol) (object : :record) . arguments)
  (%expose-methods)
  (let (method (%lookup (%class->type class) object name #f))
    (if (not method) (%fail-as 'user "the class has no such constructor:" (%list class name)))
    (apply method object arguments)
    (%void)))

(def (%make-instance class arguments)
  (def object (new-instance class))
  (cond ((class-type-constructor class)
         => (lambda (name) (apply constructor-init! class name object arguments)))
        ((and (class-type-metaclass? class) (%method class 'instance-init! #f %optional-method))
         => (lambda (initialize) (apply initialize class object arguments)))
        ((not (class-type-struct? class)) (%init-by-name object arguments))
        ((= (length arguments) (%instance-size object))
         (apply struct-instance-init! object arguments))
        (else (%fail-as 'user "expected a value for each slot of the class:" (%list class arguments))))
  object)

;; Makes an instance as the constructor of the class does.
(def (make-instance class . arguments) (%make-instance class arguments))

;; The instance of a metaclass that stands for a type.
(def (%make-class-object metaclass type)
  (if (not (subclass? metaclass class::t))
      (%fail-as 'user "a metaclass must extend `class`, unlike" (%list metaclass)))
  (let ((object (%set-class-object! type (new-instance metaclass)))
        (name (car (%type-spec type)))
        (constructor (class-type-constructor metaclass)))
    (slot-set! object 'name name)
    (if constructor (constructor-init! metaclass constructor object name type))
    object))

;; A shallow copy of an instance.
(def (struct-copy (object : :record)) (%copy-instance object))

;; Its class, and then the values of its slots.
(def (struct->list (object : :record))
  (let collect ((count (%instance-size object)) (values '()))
    (if (= count 0)
        (cons (object-type object) values)
        (collect (- count 1) (cons (%instance-ref object (- count 1)) values)))))

;; Its class, and then a keyword and the value for each slot.
(def (class->list (object : :record))
  (def (entry name value) [(%slot-keyword name) value])
  (let (all (struct->list object))
    (cons (car all) (apply append (map entry (%type-slots (%type-of object)) (cdr all))))))
