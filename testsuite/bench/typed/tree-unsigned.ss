;; The twin of tree.ss, without types.
(export main)

(defstruct leaf () final: #t)
(defstruct node (left x right) final: #t)

(def (insert tree x)
  (match tree
    ((leaf) (node tree x tree))
    ((node left y right)
     (cond ((fx< x y) (node (insert left x) y right))
           ((fx< y x) (node left y (insert right x)))
           (else tree)))))

(def (total tree)
  (match tree ((leaf) 0) ((node left x right) (fx+ (total left) x (total right)))))

(def (grow tree n)
  (if (fx= n 0) tree (grow (insert tree (fxmodulo (fx* n n 7919) 10007)) (fx- n 1))))

(def (main) (displayln (total (grow (leaf) 1000000))))
