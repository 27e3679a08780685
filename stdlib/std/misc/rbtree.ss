;; Ordered maps. An operation without a ! returns a new map, which shares most of the old one.
(import :std/iter/protocol :std/struct/balanced :std/struct/empty)
(export rbtree rbtree? make-rbtree rbtree-cmp rbtree-ref rbtree-get rbtree-put! rbtree-put
        rbtree-update! rbtree-update rbtree-remove! rbtree-remove rbtree-empty? rbtree-copy
        rbtree-for-each rbtree-for-eachr rbtree-fold rbtree-foldr rbtree->list rbtree->listr
        list->rbtree string-cmp symbol-cmp symbol-hash-cmp
        in-rbtree in-rbtree-keys in-rbtree-values)

;; An ordered map. `cmp` takes two keys, and gives a number that is negative if the first comes
;; first.
(defstruct rbtree (root cmp) final: #t constructor: :init!)

(defmethod {:init! rbtree}
  (lambda (self (cmp : :procedure) (root :? tree := #f)) (struct-instance-init! self root cmp)))

;; Whether it has no entries.
(def (rbtree-empty? (m : rbtree)) => :boolean (not m.root))
;; A map with the same entries, which changes by itself. It takes constant time.
(def (rbtree-copy (m : rbtree)) => rbtree (make-rbtree m.cmp m.root))

;; The value of a key. If there is none, it gives the default, or raises.
(def (rbtree-ref (m : rbtree) key (default absent-obj))
  (cond ((tree-find m.cmp m.root key) => tree-value)
        (else (default-if-unbound rbtree-ref m key default))))

;; The value of a key, or #f.
(def (rbtree-get (m : rbtree) key) (rbtree-ref m key #f))

;; Sets the value of a key.
(def (rbtree-put! (m : rbtree) key value) => :void (set! m.root (tree-put m.cmp m.root key value)))
;; Removes the entry of a key, if there is one.
(def (rbtree-remove! (m : rbtree) key) => :void (set! m.root (tree-remove m.cmp m.root key)))

;; Replaces the value of a key by what `update` makes of it, or of the default.
(def (rbtree-update! (m : rbtree) key (update : :procedure) (default #!void)) => :void
  (rbtree-put! m key (update (rbtree-ref m key default))))

;; A new map in which the key has the value.
(def (rbtree-put (m : rbtree) key value) => rbtree
  (make-rbtree m.cmp (tree-put m.cmp m.root key value)))

;; A new map without the key.
(def (rbtree-remove (m : rbtree) key) => rbtree (make-rbtree m.cmp (tree-remove m.cmp m.root key)))

;; As `rbtree-update!`, in a new map.
(def (rbtree-update (m : rbtree) key (update : :procedure) (default #!void)) => rbtree
  (rbtree-put m key (update (rbtree-ref m key default))))

(defrule (fold-tree f seed root first-side second-side)
  (let walk ((t root) (result seed))
    (if t
      (walk (second-side t) (f (tree-key t) (tree-value t) (walk (first-side t) result)))
      result)))

;; Calls `(f key value result)` from the first key on.
(def (rbtree-fold (f : :procedure) seed (m : rbtree))
  (fold-tree f seed m.root tree-left tree-right))

;; Calls `(f key value result)` from the last key on.
(def (rbtree-foldr (f : :procedure) seed (m : rbtree))
  (fold-tree f seed m.root tree-right tree-left))

(def (visitor visit) (lambda (key value nothing) (visit key value) nothing))

;; Calls `(visit key value)` from the first key on.
(def (rbtree-for-each (visit : :procedure) (m : rbtree)) (rbtree-fold (visitor visit) #!void m))

;; Calls `(visit key value)` from the last key on.
(def (rbtree-for-eachr (visit : :procedure) (m : rbtree)) (rbtree-foldr (visitor visit) #!void m))

(def (add-entry key value entries) (cons (cons key value) entries))

;; Its entries as pairs, from the first key on.
(def (rbtree->list (m : rbtree)) (rbtree-foldr add-entry '() m))

;; Its entries as pairs, from the last key on.
(def (rbtree->listr (m : rbtree)) (rbtree-fold add-entry '() m))

;; A map of these pairs. Of two with one key, the last counts.
(def (list->rbtree (cmp : :procedure) (entries : :list)) => rbtree
  (make-rbtree cmp (fold (lambda (entry t) (tree-put cmp t (car entry) (cdr entry))) #f entries)))

;; The state is the subtrees whose roots and right sides are still to come.
(def (in-trees (m : rbtree) item-of)
  (def (descend t pending) (if t (descend (tree-left t) (cons t pending)) pending))
  (stepping (pending (descend m.root '())) (pair? pending) (item-of (car pending))
            (descend (tree-right (car pending)) (cdr pending))))

;; Each key with its value, as two results, from the first key on.
(def (in-rbtree (m : rbtree)) (in-trees m (lambda (t) (values (tree-key t) (tree-value t)))))
;; Its keys, in order.
(def (in-rbtree-keys (m : rbtree)) (in-trees m tree-key))
;; Its values, in the order of their keys.
(def (in-rbtree-values (m : rbtree)) (in-trees m tree-value))

(defmethod {:iter rbtree} (lambda (self) (in-rbtree self)))

;; The difference of the first characters that differ, or else of the lengths.
(def (string-cmp (a : :string) (b : :string)) => :fixnum
  (let (at (string-prefix-length a b))
    (if (< at (min (string-length a) (string-length b)))
      (fx- (char->integer (string-ref a at)) (char->integer (string-ref b at)))
      (fx- (string-length a) (string-length b)))))

;; As `string-cmp`, on their names.
(def (symbol-cmp (a : :symbol) (b : :symbol)) => :fixnum
  (if (eq? a b) 0 (string-cmp (symbol->string a) (symbol->string b))))

;; A quicker order than that of the names, which means nothing.
(def (symbol-hash-cmp (a : :symbol) (b : :symbol))
  (let (difference (- (symbol-hash a) (symbol-hash b)))
    (if (zero? difference) (symbol-cmp a b) difference)))
