;; Finds the methods that are not in the receiver's cache.
prelude: :gerbil/core/base
(export #t)

;; The first method for `type` after the type `after`, or #f. A metaclass may have its own say.
(def (%lookup type object name after)
  (let (found (%find-method type name after))
    (if (%any-record? found)
        (or (%ask-metaclass found object name) (%lookup type object name (%class->type found)))
        found)))

(def (%ask-metaclass class object name)
  ((%method class 'direct-method-ref #f %required-method) class object name))

(def (%optional-method object name after) (%lookup (%type-of object) object name after))

(def (%required-method object name after)
  (or (%optional-method object name after)
      (%fail-as 'user
                (string-append (if after "there is no next method " "there is no method ")
                               (symbol->string name) " for")
                (%list object))))
