;; Casts, and interfaces as values.
prelude: :gerbil/core/base
(import ./views)
(export cast try-cast satisfies? interface-instance::t interface-instance? interface-instance-object
        &interface-instance-object interface-descriptor? interface-descriptor-type
        interface-descriptor-methods)

;; The class of the interface's views.
(def (interface-descriptor-type (descriptor : interface-descriptor))
  (%class-object descriptor.%type))

;; For each method, the names to which it may be bound.
(def (interface-descriptor-methods (descriptor : interface-descriptor))
  (map list-copy descriptor.%names))

(def (%try-cast (descriptor : interface-descriptor) value)
  (%expose-methods)
  (if (%record? value descriptor.%type)
      value
      (%find-view value descriptor.%type descriptor.%names)))

(def (%cast-by (descriptor : interface-descriptor) value)
  (or (%try-cast descriptor value) (%fail-cast value descriptor.%type descriptor.%names)))

(def (%satisfies? descriptor value) (and (%try-cast descriptor value) #t))

;; A view of the value through an interface. It raises a `CastError` if there can be none.
;;
;; Each is a procedure of a descriptor, but the compiler sees the cast if the interface is named.
(defrules cast ()
  ((_ V value) (%if-interface V (%view V value) (%cast-by V value)))
  (name (identifier? #'name) %cast-by))

;; A view of the value through an interface, or #f.
(defrules try-cast ()
  ((_ V value) (%if-interface V (%try-view V value) (%try-cast V value)))
  (name (identifier? #'name) %try-cast))

;; Whether the value can be cast to an interface.
(defrules satisfies? ()
  ((_ V value) (%if-interface V (and (%try-view V value) #t) (%satisfies? V value)))
  (name (identifier? #'name) %satisfies?))
