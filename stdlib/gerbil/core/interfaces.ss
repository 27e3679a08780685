;; Casts, and interfaces as values.
prelude: :gerbil/core/base
(import ./views)
(export cast try-cast satisfies? interface-instance::t interface-instance? interface-instance-object
        &interface-instance-object interface-descriptor? interface-descriptor-type
        interface-descriptor-methods)

(def (interface-descriptor-type (descriptor : interface-descriptor))
  (%class-object descriptor.%type))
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

;; Each is a procedure of a descriptor, but the compiler sees the cast if the interface is named.
(defrules cast ()
  ((_ V value) (%if-interface V (%view V value) (%cast-by V value)))
  (name (identifier? #'name) %cast-by))

(defrules try-cast ()
  ((_ V value) (%if-interface V (%try-view V value) (%try-cast V value)))
  (name (identifier? #'name) %try-cast))

(defrules satisfies? ()
  ((_ V value) (%if-interface V (and (%try-view V value) #t) (%satisfies? V value)))
  (name (identifier? #'name) %satisfies?))
