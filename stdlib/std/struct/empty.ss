;; What the containers do when asked for an element that they lack.
;; For the library's own use.
(import :std/error)
(export default-if-empty default-if-unbound)

(defrule (default-if-empty operation container default)
  (if (eq? default absent-obj)
    (raise-context-error operation "the container is empty" container)
    default))

(defrule (default-if-unbound operation container key default)
  (if (eq? default absent-obj) (raise-unbound-key operation container key) default))
