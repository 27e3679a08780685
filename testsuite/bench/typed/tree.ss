;; A search tree as a data type, ordered by a type class.
(import :std/types)
(export main)

(define-data (Tree a) (Leaf) (Node (Tree a) a (Tree a)))
(define-typeclass (Ord a) (before? (-> a a boolean)))
(define-instance (Ord fixnum) (def (before? a b) (fx< a b)))

(sig insert (forall (a) (=> (Ord a) (-> (Tree a) a (Tree a)))))
(def (insert tree x)
  (cases tree
    ((Leaf) (Node tree x tree))
    ((Node left y right)
     (cond ((before? x y) (Node (insert left x) y right))
           ((before? y x) (Node left y (insert right x)))
           (else tree)))))

(sig total (-> (Tree fixnum) fixnum))
(def (total tree)
  (cases tree ((Leaf) 0) ((Node left x right) (fx+ (total left) x (total right)))))

(sig grow (-> (Tree fixnum) fixnum (Tree fixnum)))
(def (grow tree n)
  (if (fx= n 0) tree (grow (insert tree (fxmodulo (fx* n n 7919) 10007)) (fx- n 1))))

(sig main (-> void))
(def (main) (displayln (total (grow (Leaf) 1000000))))
