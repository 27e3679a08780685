;; Interfaces, slot contracts and dotted access.
(import :std/test :std/test/diagnostics :std/interface :std/contract
        (only-in :gerbil/runtime/error contract-violation-error? CastError?)
        "lib/senders" "lib/tokens.sld")
(export interface-test slot-contract-test dotted-access-test safety-test rejection-test)

;; Hides the static type of a value.
(def (opaque value) (vector-ref (vector value) 0))

(defrule (check-violation expression) (check-exception expression contract-violation-error?))
(defrule (check-cast-error expression) (check-exception expression interface-cast-error?))
(defrule (check-raises expression) (check-exception expression exception?))
(defrule (check-rejected name form ...) (check (diagnostics-of form ...) => '(name)))
(defrule (check-accepted form ...) (check (diagnostics-of form ...) => '()))

(interface Shape
  (area) => :real
  (scale (factor : :real := 2)))
(interface Named
  (label prefix: (prefix : :string := "a ") upper?: (upper? #f)))
(interface (Figure Shape Named)
  (gather (first : :symbol) . rest))
(interface Anything)

(defstruct Square (side))
(defmethod {area Square} (lambda (self) (* self.side self.side)))
(defmethod {scale Square} (lambda (self factor) [self.side factor]))
(defmethod {label Square} (lambda (self prefix: prefix upper?: upper?) [prefix upper?]))
(defmethod {gather Square} (lambda (self . all) all))

(defstruct (Tile Square) ())
(defmethod {area Tile} (lambda (self) (- (@next-method self))))

(defstruct Blob ())
(defmethod {area Blob} (lambda (self) 1))

(defstruct Disc ((radius : :real)))
(defmethod {area Disc} (lambda (self) 0))
(defmethod {area Disc} (lambda (self) (* 3 self.radius self.radius)) interface: Shape)
(implement Figure Disc
  (scale (lambda (self factor) 'as-figure))
  (label (lambda (self prefix: prefix upper?: upper?) prefix))
  (gather (lambda (self first . rest) rest)))
(defmethod {scale Disc} (lambda (self factor) 'as-shape) interface: Shape)
(@implement Figure Disc)

(defstruct (Coin Disc) ())
(defmethod {area Coin} (lambda (self) -1))

(interface Comparer (larger? (other : Shape) than: (limit :? Disc := #f)))
(defmethod {larger? Square}
  (lambda (self other than: limit) [(> {self.area} (other.area)) (and limit limit.radius)])
  interface: Comparer)

(definterface-extension-method Shape (area-plus self (extra : :real := 1) . more) => :real
  (apply + (self.area) extra more))

(interface Sized (size))
(defmethod {size :string} string-length)
(defmethod {size :list} (lambda (self) (length self)))
(defmethod {size token} (lambda (self) (token-worth self)))

(defstruct Mailbox ())
(defmethod {send Mailbox} (lambda (self text priority: priority) [text priority]) interface: Outbox)

(defstruct Bell ())
(defrule (define-ringer name sound)
  (begin (interface Ringing (ring _ _))
         (defmethod {ring Bell} (lambda (self a b) [sound a b]) interface: Ringing)
         (def (name) (Ringing-ring (Bell) 1 2))))
(define-ringer ding 'ding)
(define-ringer dong 'dong)

(def interface-test
  (test-suite "interfaces"
    (test-case "each use of a macro has its own interface, whose `_` parameters differ"
      (define-ringer tick 'tick)
      (define-ringer tock 'tock)
      (check [(ding) (dong) (tick) (tock)] => '((ding 1 2) (dong 1 2) (tick 1 2) (tock 1 2))))
    (test-case "a class satisfies an interface by having its methods"
      (check (map is-Shape? [(Square 1) (Tile 1) (Disc 1) (Blob) 5 #f]) => '(#t #t #t #f #f #f))
      (check (map is-Anything? [(Blob) 5 #f]) => '(#t #t #t))
      (check (satisfies? Figure (Shape (Square 1))) => #t)
      (check (satisfies? Figure (Blob)) => #f))

    (test-case "a view is only of its own interface"
      (def square (Square 2))
      (check (map Shape? [square (Shape square) (Figure square) #f]) => '(#f #t #f #f))
      (check (map interface-instance? [square (Named square)]) => '(#f #t))
      (check (Square? (opaque (Shape square))) => #f))

    (test-case "casts"
      (def square (Square 2))
      (def view (Shape square))
      (for-each (lambda (again) (check-eq? again view))
                [(Shape view) (make-Shape view) (cast Shape view) (try-Shape view)
                 (try-cast Shape view)])
      (check-eq? (interface-instance-object view) square)
      (check-eq? (interface-instance-object (Named (Figure view))) square)
      (check [(try-Shape (Blob)) (try-cast Shape #f) (try-Sized view)] => '(#f #f #f))
      (check-cast-error (Shape (Blob)))
      (check-cast-error (cast Shape #f))
      (check-cast-error (make-Sized view)))

    (test-case "a cast error names the missing method"
      (def raised (with-catch values (lambda () (Shape (Blob)))))
      (check [(CastError? raised) (error? raised) (contract-violation-error? raised)] => '(#t #t #f))
      (check (error-message raised) => "cannot cast to Shape: there is no method scale for")
      (check (map Blob? (error-irritants raised)) => '(#t)))

    (test-case "an interface is a value"
      (check (interface-descriptor? Shape) => #t)
      (check-eq? Shape Shape::interface)
      (check-eq? (interface-descriptor-type Shape) Shape::t)
      (check (map last (interface-descriptor-methods Shape)) => '(area scale))
      (check (map satisfies? [Shape Sized] [(Square 1) (Square 1)]) => '(#t #f))
      (check (Shape-area (cast (opaque Shape) (Square 3))) => 9)
      (check (map try-cast [Sized] '(1)) => '(#f))
      (check-cast-error (apply cast [Shape 1]))
      (check-violation (cast (opaque 'Shape) 1)))

    (test-case "checked dispatch casts and applies contracts"
      (check (map Shape-area [(Square 2) (Tile 2) (Figure (Square 3))]) => '(4 -4 9))
      (check-cast-error (Shape-area (Blob)))
      (check-violation (Shape-scale (Square 1) (opaque 'twice)))
      (check-violation (Named-label (Square 1) prefix: (opaque 1)))
      (check-violation (Figure-gather (Square 1) (opaque 1))))

    (test-case "both kinds of dispatch fill in defaults"
      (def view (Figure (Square 5)))
      (check [(Figure-scale view) (&Figure-scale view) (&Figure-scale view 3)]
             => '((5 2) (5 2) (5 3)))
      (check (Figure-label view) => '("a " #f))
      (check ((opaque &Figure-label) view upper?: #t prefix: "") => '("" #t))
      (check (Figure-gather view 'a 'b 'c) => '(a b c))
      (check (apply &Figure-gather view '(a)) => '(a)))

    (test-case "a method for an interface outranks a plain one"
      (check [{area (Disc 2)} (Shape-area (Disc 2)) (Figure-area (Disc 2))] => '(0 12 12))
      (check [{area (Coin 2)} (Shape-area (Coin 2))] => '(-1 12))
      (check [(Shape-scale (Disc 1)) (Figure-scale (Disc 1))] => '(as-shape as-figure))
      (check (Figure-gather (Disc 1) 'a 'b) => '(b))
      (check (is-Named? (Disc 1)) => #f)
      (check (method-ref (Disc 1) 'label) => #f)
      (check-cast-error (@implement Shape Blob)))

    (test-case "such a method takes its parameter types from the interface"
      (check (Comparer-larger? (Square 3) (Square 2)) => '(#t #f))
      (check (Comparer-larger? (Square 1) (Square 2) than: (Disc 7)) => '(#f 7)))

    (test-case "extension methods"
      (check (Shape-area-plus (Square 2)) => 5)
      (check (&Shape-area-plus (Shape (Square 2)) 2 3 4) => 13)
      (check (using (shape (Square 2) : Shape) (shape.area-plus 10)) => 14)
      (check-violation (Shape-area-plus (Square 2) (opaque "1")))
      (check-cast-error (Shape-area-plus (Blob))))

    (test-case "system classes and R7RS records"
      (check (map Sized-size ["abc" '(1 2) '() (make-token 9)]) => '(3 2 0 9))
      (check (is-Sized? 'abc) => #f))

    (test-case "a later cast sees a method that is bound late"
      (interface Late (moment))
      (defstruct Clock ())
      (check (is-Late? (Clock)) => #f)
      (bind-method! Clock::t 'moment (lambda (self) 'first))
      (def early (Late (Clock)))
      (bind-method! Clock::t 'moment (lambda (self) 'second) #t)
      (check (map Late-moment [early (Clock)]) => '(first second)))

    (test-case "interfaces of one name are apart"
      (interface Sender (send text))
      (check (is-Sender? (Mailbox)) => #f))

    (test-case "interfaces of another module"
      (check (Sender-send (Mailbox) "hi") => '("hi" 3))
      (check (&Sender-send (Outbox (Mailbox)) "hi" priority: 1) => '("hi" 1))
      (check (using (box (Mailbox) : Outbox) (box.send-twice "x")) => '(("x" 3) ("x" 0)))
      (check-rejected unbound &Receiver-receive))

    (test-case "annotations cast"
      (def (measure (shape : Shape)) [(Shape? shape) (shape.area)])
      (def (measure-any (shape :? Shape)) (and shape (shape.area)))
      (check (measure (Square 2)) => '(#t 4))
      (check (map measure-any [#f (Square 2)]) => '(#f 4))
      (check (Shape? (: (Square 1) Shape)) => #t)
      (check (:? #f Shape) => #f)
      (check (using (shape (Square 2) :~ Square? : Shape) (shape.area)) => 4)
      (check-violation (using (shape (Shape (Square 2)) :~ Square? : Shape) shape))
      (check-cast-error (measure #f))
      (check-cast-error (measure-any 'square)))))

(defclass Frame ((shape : Shape) (spare :? Shape := #f) (width :? :real := 1)))
(defclass (Portrait Frame) ((shape : Figure) (width :~ positive?)))
(defclass (Poster Frame) ((width : :fixnum := 2)))
(defclass (Sketch Poster) ((width : :number)))
(defstruct Wall ((frame :? Frame) (loose :- Frame) paint))

(def slot-contract-test
  (test-suite "slot contracts"
    (test-case "constructors and setters cast"
      (def frame (Frame shape: (Square 1)))
      (check [(Shape? (Frame-shape frame)) (Frame-spare frame)] => '(#t #f))
      (set! (Frame-spare frame) (Square 2))
      (check (Shape? (Frame-spare frame)) => #t)
      (check-cast-error (Frame-shape-set! frame #f))
      (check-cast-error (Frame shape: (Blob))))

    (test-case "a subclass may narrow an interface"
      (def portrait (Portrait shape: (Square 1)))
      (check (Figure? (Portrait-shape portrait)) => #t)
      (check (using (frame portrait : Frame) (frame.shape.area)) => 1)
      (Frame-shape-set! portrait (Square 2))
      (check (Shape? (Portrait-shape portrait)) => #t))

    (test-case "an added predicate does not see #f"
      (check (Frame-width (Portrait shape: (Square 1) width: #f)) => #f)
      (check-violation (Portrait shape: (Square 1) width: -1)))

    (test-case "the narrowest type and the strictest marker hold"
      (check (Frame-width (Sketch shape: (Square 1))) => 2)
      (check-violation (Poster shape: (Square 1) width: (opaque #f)))
      (check-violation (Sketch shape: (Square 1) width: (opaque 1.5))))

    (test-case "writes that skip the contract convert nothing"
      (def frame (Frame shape: (Square 1)))
      (Frame-unchecked-shape-set! frame (Square 2))
      (check (Square? (Frame-shape frame)) => #t)
      (set! (@ frame width) 'wide)
      (check (Frame-width frame) => 'wide))))

(def dotted-access-test
  (test-suite "dotted access"
    (test-case "chains"
      (using (wall (Wall (Frame shape: (Square 3)) #f list) : Wall)
        (check (wall.frame.shape.area) => 9)
        (check (wall.?frame.?shape.?scale 4) => '(3 4))
        (check (wall.paint 1 2) => '(1 2))
        (set! wall.frame.spare (Square 4))
        (check (wall.frame.spare.area) => 16)))

    (test-case "a nullable step checks its receiver"
      (using ((bare (Wall #f #f #f) : Wall) (frame (Frame shape: (Square 1)) : Frame))
        (check-raises bare.frame.width)
        (check-raises (set! bare.frame.width 1))
        (check-violation bare.frame.?width)
        (check-cast-error (frame.spare.area))
        (check-violation (frame.spare.?area))))

    (test-case "the receiver's marker decides what is checked"
      (def view (Shape (Square 1)))
      (def frame (Frame shape: view))
      (check (using (view :- Shape) (view.scale (opaque 'far))) => '(1 far))
      (check-violation (using (view ::- Shape) (view.scale (opaque 'far))))
      (check-violation (using (frame ::- Frame) (set! frame.width (opaque 'wide))))
      (using (wall (Wall frame frame #f) : Wall)
        (check-violation (set! wall.frame.width (opaque 'wide)))
        (set! wall.loose.width 'wide)
        (check (Frame-width frame) => 'wide)))

    (test-case "fields of a system class"
      (using (time (seconds->time 1.5) :? :time)
        (set! time.point (+ time.point 1))
        (check (time->seconds time) => 2.5)
        (check-violation (: (opaque time) :object))))))

(defclass Unset ((count : :fixnum) (shape : Shape)) constructor: :init!)
(defmethod {:init! Unset} (lambda (self) (void)))

(def safety-test
  (test-suite "what is trusted yet false"
    (test-case "a slot that reflection wrote"
      (using (frame (Poster shape: (Square 1)) : Poster)
        (slot-set! frame 'width "wide")
        (slot-set! frame 'shape 7)
        (check-raises (+ frame.width 1))
        (check-violation (frame.shape.area))))

    (test-case "a slot that a constructor left unset"
      (using (unset (Unset) : Unset)
        (check-raises (fx+ unset.count 1))
        (check-cast-error (unset.shape.area))))

    (test-case "an assigned variable"
      (using ((square (Square 1) : Square) (shape square : Shape))
        (set! square (opaque 5))
        (set! shape (opaque 5))
        (check-raises square.side)
        (check-cast-error (shape.area))))

    (test-case "reflection sees no slots in views and in the library's records"
      (def view (Shape (Square 2)))
      (def promise (delay 1))
      (for-each (lambda (object)
                  (check (cdr (struct->list object)) => '())
                  (check-raises (unchecked-field-set! object 1 0))
                  (check-raises (struct-instance-init! object 0))
                  (check-raises (new-instance (object-type object)))
                  (object-fill! object 0))
                [view promise Shape])
      (check-raises (slot-set! view 'methods 0))
      (check [(Shape-area view) (force promise)] => '(4 1)))))

(def rejection-test
  (test-suite "rejections"
    (test-case "names that are no types"
      (check-rejected unknown-type (interface V (m (a : Nothing))))
      (check-rejected unknown-type (interface V (m) => Nothing))
      (check-rejected unknown-type (interface (V Nothing)))
      (check-rejected unknown-type (defstruct S ((a :- Nothing))))
      (check-rejected unknown-type (lambda (a) (using (a : car) a)))
      (check-rejected not-an-interface (interface (V Square)))
      (check-rejected not-a-class (defclass (C Shape) ()))
      (check-rejected not-a-class (defmethod {area Shape} void)))

    (test-case "one method that reaches an interface twice"
      (check-rejected conflicting-methods (interface (V Shape) (area extra) => :real))
      (check-rejected conflicting-methods (interface (V Shape) (area)))
      (check-rejected conflicting-methods (interface (V Named) (label prefix: prefix)))
      (check-rejected conflicting-methods (interface V (m a) (m (a 1))))
      (check-rejected conflicting-methods (interface V (size . all)) (interface (W V Sized)))
      (check-accepted (interface (V Figure Shape) (area) => Amount) (deftype Amount :real)))

    (test-case "methods that an interface lacks"
      (check-rejected unknown-method (defmethod {volume Square} void interface: Shape))
      (check-rejected unknown-method (implement Shape Square (volume void)))
      (check-rejected unknown-method (lambda ((s : Shape)) (s.volume))))

    (test-case "dotted steps"
      (check-rejected unknown-slot (lambda ((s : Square)) s.radius))
      (check-rejected unknown-slot (lambda ((s : Square)) (s.area)))
      (check-rejected untyped-slot (lambda ((w : Wall)) w.paint.colour))
      (check-rejected slot-of-interface (lambda ((s : Shape)) s.area))
      (check-rejected slot-of-interface (lambda ((s : Shape)) (set! s.side 1)))
      (check-rejected slot-of-interface (lambda ((f : Frame)) (f.shape.area.size))))

    (test-case "redeclared slots"
      (check-rejected unrelated-slot-type (defclass (C Frame) ((width : :string))))
      (check-rejected unrelated-slot-type (defclass (C Frame) ((shape : Named))))
      (check-rejected unrelated-slot-type
        (defclass Odd ((width : :symbol)))
        (defclass (C Odd Frame) ()))
      (check-rejected slot-made-nullable (defclass (C Frame) ((shape :? Shape))))
      (check-rejected no-precedence-order (defclass (C Square Disc) ()))
      (check-accepted (defclass A ((a : :list))) (defclass (B A) ((a : :pair)))))
    (test-case "slots that are listed, and parameters"
      (check-rejected unknown-slot (defclass A (a) equal: (b)))
      (check-rejected unknown-slot (defclass A (a) print: (b)))
      (check-accepted (defclass A (a)) (defclass (B A) (b) equal: (a b)))
      (check-rejected duplicate-binding (definterface-extension-method Shape (twice self self) 1)))))
