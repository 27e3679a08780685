;; Generic functions as objects, and the choice of a method.
;; For the library's own use.
(import :std/error)
(export make-generic generic? generic-id generic-bind! generic-dispatch generic-dispatch-next
        generic-dispatch1 generic-dispatch2 dispatch-error? generic->procedure procedure->generic
        (rename: generic-dispatch generic-dispatch3) (rename: generic-dispatch generic-dispatch4))

(deferror-class DispatchError () dispatch-error?)

;; A generic function. The default is called if no method applies.
;;
;; `methods` pairs lists of classes with procedures. `cache` is a tree with a level for each
;; argument, whose nodes hold the chain of methods for the classes on the way there.
(defstruct generic (id default methods cache) final: #t constructor: :init!)
(defstruct node (chain children) final: #t)

(defmethod {:init! generic}
  (lambda (self id (default :? :procedure := #f))
    (struct-instance-init! self id default '() (node #f '()))))

;; Adds or replaces the method for a list of classes.
(def (generic-bind! (g : generic) (signature :~ (list-of? class-type?)) (method : :procedure))
  (set! g.methods (cons (cons signature method)
                        (remove (lambda (entry) (list= eq? (car entry) signature)) g.methods)))
  (set! g.cache (node #f '())))

(def (child (parent : node) argument)
  (let (class (class-of argument))
    (let search ((rest parent.children))
      (cond ((null? rest)
             (let (new (node #f '()))
               (set! parent.children (cons (cons class new) parent.children))
               new))
            ((eq? (caar rest) class) (cdar rest))
            (else (search (cdr rest)))))))

;; For each class of a signature, how much of its argument's precedence list starts there. It is #f
;; if the method does not apply.
(def (fit signature precedences)
  (and (= (length signature) (length precedences))
       (let (tails (map memq signature precedences))
         (and (andmap values tails) (map length tails)))))

(def (closer? a b)
  (and (pair? a) (if (= (car a) (car b)) (closer? (cdr a) (cdr b)) (> (car a) (car b)))))

;; The methods that apply, the most specific first. The leftmost argument counts most.
(def (method-chain (g : generic) arguments)
  (let* ((precedences (map (lambda (value) (class-precedence-list (class-of value))) arguments))
         (fitting (filter-map (lambda (entry)
                                (alet (rank (fit (car entry) precedences)) (cons rank (cdr entry))))
                              g.methods)))
    (append (map cdr (list-sort! (lambda (a b) (closer? (car a) (car b))) fitting))
            [(or g.default
                 (lambda arguments
                   (raise/context (DispatchError "no method applies"
                                                 irritants: (cons g.id arguments)))))])))

(defrule (chain-at g leaf arguments)
  (let (found leaf)
    (or (node-chain found)
        (let (chain (method-chain g arguments))
          (set! (node-chain found) chain)
          chain))))

(def (chain-for (g : generic) arguments)
  (chain-at g (fold (lambda (argument parent) (child parent argument)) g.cache arguments)
            arguments))

;; As `generic-dispatch`, for one argument.
(def (generic-dispatch1 (g : generic) a) ((car (chain-at g (child g.cache a) [a])) a))

;; As `generic-dispatch`, for two arguments.
(def (generic-dispatch2 (g : generic) a b)
  ((car (chain-at g (child (child g.cache a) b) [a b])) a b))

;; Calls the method that fits the arguments best.
(def (generic-dispatch (g : generic) . arguments) (apply (car (chain-for g arguments)) arguments))

;; Calls the method that comes after `method` for these arguments.
(def (generic-dispatch-next (g : generic) method . arguments)
  (let* ((chain (chain-for g arguments)) (tail (memq method chain)))
    (apply (if (and tail (pair? (cdr tail))) (cadr tail) (last chain)) arguments)))

;; A procedure that is called with this fills it with its generic.
(defstruct request (generic) final: #t)

(def (generic->procedure (g : generic))
  (case-lambda
    ((a) (if (request? a) (set! (request-generic a) g) (generic-dispatch1 g a)))
    ((a b) (generic-dispatch2 g a b))
    (arguments (apply generic-dispatch g arguments))))

(def (procedure->generic (procedure : :procedure))
  (let (asked (request #f))
    (ignore-errors (procedure asked))
    (or (request-generic asked) (raise-bad-argument defmethod "generic function" procedure))))
