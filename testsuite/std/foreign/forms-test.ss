namespace: forms
(import :std/foreign :std/test)
(export forms-test)

(def (scale n) (* 10 n))
(def (car x) 'mine)

(extern declared-before)
(begin-foreign
  (namespace ("" head))
  (c-declare "static int started;")
  (c-initialize "started = 41;")
  (c-initialize "++started;")
  (define (hidden) 'hidden)
  (define (head pair) (car pair))
  (define (options a #!optional b (c a) #!rest more) (list a b c more))
  (define (keys #!key (size 1) name) (list size name))
  (define-macro (swap! a b) `(let ((old ,a)) (set! ,a ,b) (set! ,b old))))
(extern namespace: #f head options keys)

(begin-ffi (started swapped EINVAL ENOENT NO_SUCH_CONSTANT EDOM guarded close-fd
            (struct node label weight next))
  (c-declare "#include <unistd.h>\nstruct node { char* label; double weight; struct node* next; };")
  (define (forms#declared-before) (hidden))
  (define-c-lambda started () int "___return(started);")
  (define (swapped a b) (swap! a b) (list a b))
  (define-const EINVAL)
  (define-const* ENOENT)
  (define-const* EDOM "0")
  (define-const* NO_SUCH_CONSTANT)
  (define-guard no-such-feature (define guarded 'wrong))
  (define-guard gerbil (define guarded 'right))
  (define-c-lambda raw-close (int) int "close")
  (define-with-errno close-fd raw-close (fd))
  (define-c-struct node ((label . UTF-8-string) (weight . double) (next . node*))))

(begin-ffi (scaled)
  (namespace ("forms#" scale))
  (define (scaled n) (list (scale n) (forms#scale 2))))

(def (hidden) 'own)

(def forms-test
  (test-suite "the forms of begin-foreign"
    (test-case "blocks share their names, and hide them from the module"
      (check [(declared-before) (hidden)] => '(hidden own))
      (check [(head '(1)) (car '(1))] => '(1 mine))
      (check (scaled 1) => '(10 20)))
    (test-case "Gambit's parameters and macros"
      (check [(options 1) (options 1 2 3 4)] => '((1 #f 1 ()) (1 2 3 (4))))
      (check [(keys) (keys name: 'a size: 2)] => '((1 #f) (2 a)))
      (check (swapped 1 2) => '(2 1)))
    (test-case "initialization and constants"
      (check (started) => 42)
      (check [EINVAL ENOENT EDOM NO_SUCH_CONSTANT guarded] => [22 2 #f #f 'right])
      (check (close-fd -1) => -9))
    (test-case "structs"
      (def first (malloc-node))
      (def second (malloc-node))
      (check [(node-label first) (node-weight first) (node-next first)] => [#f 0. #f])
      (node-label-set! second "old")
      (node-label-set! second "λ")
      (node-next-set! first second)
      (node-next first)
      (##gc)
      (check (node-label (node-next first)) => "λ")
      (check (map node-ptr? [second (ptr->node second) 1]) => '((node*) #f #f))
      (check-exception (node-weight #f) exception?))
    (test-case "an element keeps its array alive"
      (def element (node-array-ref (malloc-node-array 3) 2))
      (def model (malloc-node))
      (node-weight-set! model 1.5)
      (node-array-set! element 0 model)
      (##gc)
      (node-weight-set! (node-array-ref (malloc-node-array 3) 2) 2.5)
      (check (node-weight element) => 1.5))))
