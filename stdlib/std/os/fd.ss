;; Devices and ports for descriptors. Each owns its descriptor from then on.
(import (only-in :jird/gerbil %os-port) :std/error ./device)
(export fdopen fdopen-port fd-type? (rename: OSDevice? fd?) (rename: OSDevice-fd fd-e)
        (rename: OSDevice-type fd-type))

;; A device for a descriptor.
(def (fdopen (fd :~ nonnegative-fixnum?) direction type) => OSDevice
  (make-device OSDevice fd direction type))

;; A port for a descriptor, in the direction `in` or `out`.
(def (fdopen-port (fd :~ nonnegative-fixnum?) direction name) => :port
  (let (bits (direction-bits direction))
    (check-argument (not (fx= bits DIRECTION-INOUT)) "in or out" direction)
    (%os-port fd (fx= bits DIRECTION-OUT) (if (string? name) name (object->string name)))))

;; Whether it is a device of this type.
(def (fd-type? v type) => :boolean (and (OSDevice? v) (eq? (OSDevice-type v) type)))
