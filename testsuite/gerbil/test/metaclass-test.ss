;; Metaclasses that initialize instances and find methods.
(import :std/test :gerbil/runtime/mop)
(export metaclass-test)

(defstruct (Counting class) (made))
(defmethod {instance-init! Counting}
  (lambda (self object . arguments)
    (set! self.made (+ (or self.made 0) 1))
    (apply class-instance-init! object serial: self.made arguments)))

;; A slot that holds a procedure is a method of that one instance.
(defstruct (Prototype class) ())
(defmethod {direct-method-ref Prototype}
  (lambda (self object name)
    (and object (class-slot-offset self name) (slot-ref object name))))

(defclass Ticket (serial seat) metaclass: Counting::t)
(defclass Base ())
(defclass (Actor Base) (greet) metaclass: Prototype::t)
(defclass (Lead Actor) ())
(defmethod {greet Base} (lambda (self) 'plain))
(defmethod {bow Actor} (lambda (self) 'bows))

(def metaclass-test
  (test-suite "metaclasses"
    (test-case "the class is an instance of its metaclass"
      (check (class-of Ticket::t) => Counting::t)
      (check (map class-type-metaclass? [Ticket::t Base::t Lead::t]) => [#t #f #f])
      (check (class-type-name Ticket::t) => 'Ticket)
      (check (class-of (new-instance Ticket::t)) => Ticket::t))
    (test-case "instance-init!"
      (let* ((first (Ticket seat: 'a)) (second (make-instance Ticket::t)))
        (check (map Ticket-serial [first second]) => [1 2])
        (check (Ticket-seat first) => 'a)
        (check (Counting-made Ticket::t) => 2)))
    (test-case "direct-method-ref is asked for each instance"
      (def (greeting actor) {greet actor})
      (check (map greeting [(Actor greet: (lambda (self) 'hello)) (Actor)
                            (Lead greet: (lambda (self) 'hail)) (Lead)])
             => '(hello plain hail plain)))
    (test-case "bound methods come first"
      (check {bow (Lead)} => 'bows)
      (check (method-ref (Actor) 'sing) => #f))
    (test-case "a metaclass that learns to find methods later"
      (defstruct (Late class) ())
      (defclass (Pupil Base) () metaclass: Late::t)
      (check {greet (Pupil)} => 'plain)
      (defmethod {direct-method-ref Late} (lambda (self object name) (lambda (self) name)))
      (check {greet (Pupil)} => 'greet))
    (test-case "made at run time"
      (def class (make-class-type 'Pass 'Pass [] '(serial) [[metaclass: . Counting::t]] #f))
      (check (@ (make-instance class) serial) => 1)
      (check-exception (make-class-type 'Bad 'Bad [] [] [[metaclass: . Base::t]] #f) error?))))
