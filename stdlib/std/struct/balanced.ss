;; Persistent AVL trees. The empty tree is #f, and `compare` gives a number with the sign of a - b.
;; For the library's own use.
(export (struct-out tree) tree-find tree-put tree-remove)

(defstruct tree (left key value right height) final: #t)

(def (height t) (if t (tree-height t) 0))

;; A tree with the entry of `source`.
(def (join left (source : tree) right)
  (tree left source.key source.value right (fx+ (fxmax (height left) (height right)) 1)))

;; As `join`, where the heights may differ by two.
(def (balance left source right)
  (let (excess (fx- (height left) (height right)))
    (cond ((fx> excess 1)
           (with ((tree outer _ _ inner _) left)
             (if (fx>= (height outer) (height inner))
               (join outer left (join inner source right))
               (join (join outer left (tree-left inner)) inner
                     (join (tree-right inner) source right)))))
          ((fx< excess -1)
           (with ((tree inner _ _ outer _) right)
             (if (fx>= (height outer) (height inner))
               (join (join left source inner) right outer)
               (join (join left source (tree-left inner)) inner
                     (join (tree-right inner) right outer)))))
          (else (join left source right)))))

;; The subtree whose root has the key, or #f.
(def (tree-find compare (t :? tree) key)
  (and t
       (let (order (compare key t.key))
         (if (zero? order) t (tree-find compare (if (negative? order) t.left t.right) key)))))

(def (tree-put compare (t :? tree) key value)
  (if t
    (let (order (compare key t.key))
      (cond ((negative? order) (balance (tree-put compare t.left key value) t t.right))
            ((positive? order) (balance t.left t (tree-put compare t.right key value)))
            (else (tree t.left key value t.right t.height))))
    (tree #f key value #f 1)))

(def (leftmost (t : tree)) (if t.left (leftmost t.left) t))
(def (without-leftmost (t : tree))
  (if t.left (balance (without-leftmost t.left) t t.right) t.right))

(def (tree-remove compare (t :? tree) key)
  (and t
       (let (order (compare key t.key))
         (cond ((negative? order) (balance (tree-remove compare t.left key) t t.right))
               ((positive? order) (balance t.left t (tree-remove compare t.right key)))
               (t.right (balance t.left (leftmost t.right) (without-leftmost t.right)))
               (else t.left)))))
