;; Association lists that know how their keys are compared: by `equal?`, or with the suffixes q and
;; v, by `eq?` and `eqv?`. Those whose names end in a ! are changed in place.
(import ./alist ./entries)
(export AList AList? PureAList PureAList? MutAList MutAList?
        WAList WAListq WAListv MutWAList MutWAListq MutWAListv
        WAList? WAListq? WAListv? MutWAList? MutWAListq? MutWAListv?
        walist walistq walistv walist! walistq! walistv!
        (rename: walist __walist) (rename: walistq __walistq) (rename: walistv __walistv)
        (rename: walist! __walist!) (rename: walistq! __walistq!) (rename: walistv! __walistv!)
        wanull wanullq wanullv wanull! wanullq! wanullv!
        wacollect wacollectq wacollectv wacollect! wacollectq! wacollectv!
        walist->list wanull? wacons wacons! wassoc wakey? waref waget wagetf waput waput!
        waremove waremove!)

;; Any association list of this module.
(defstruct AList () transparent: #t)
(defstruct (ConcreteAList AList) (alist) transparent: #t)

;; One that never changes.
(defstruct (PureAList ConcreteAList) () transparent: #t)

;; One that is changed in place.
(defstruct (MutAList ConcreteAList) () transparent: #t)

(interface AListOps
  (assoc key) => (Maybe :pair)
  (assf (wanted? : :procedure)) => (Maybe :pair))

(defrule (define-kind Class Super same? wrap empty collect)
  (begin
    (defstruct (Class Super) () transparent: #t final: #t)
    (defmethod {equivalence Class} (lambda (self) same?))
    (defmethod {holding Class} (lambda (self entries) (Class entries)))
    ;; Wraps a list of pairs.
    (def (wrap (entries :~ alist? : :list)) => Class (Class entries))
    ;; One with no entries.
    (def (empty) => Class (Class '()))
    ;; One of alternating keys and values.
    (defrule (collect . operands) (Class (plist->alist (list . operands))))))

(define-kind WAList PureAList equal? walist wanull wacollect)
(define-kind WAListq PureAList eq? walistq wanullq wacollectq)
(define-kind WAListv PureAList eqv? walistv wanullv wacollectv)
(define-kind MutWAList MutAList equal? walist! wanull! wacollect!)
(define-kind MutWAListq MutAList eq? walistq! wanullq! wacollectq!)
(define-kind MutWAListv MutAList eqv? walistv! wanullv! wacollectv!)

(defmethod {assoc ConcreteAList}
  (lambda (self key) (alet (tail (entry-tail {equivalence self} self.alist key)) (car tail))))

(defmethod {assf ConcreteAList}
  (lambda (self wanted?) (find (lambda (entry) (wanted? (car entry))) self.alist)))

;; Its entries, as a list of pairs that it shares.
(def (walist->list (w : ConcreteAList)) w.alist)
;; Whether it is one of this module's lists, and has no entries.
(def (wanull? value) => :boolean (and (ConcreteAList? value) (null? (walist->list value))))

;; The entry of a key, or #f.
(def (wassoc (w : AList) key) => (Maybe :pair) (AListOps-assoc w key))
(def (wassf (w : AList) (wanted? : :procedure)) => (Maybe :pair) (AListOps-assf w wanted?))

(def (value-or entry default) (if entry (cdr entry) default))

;; Whether it has an entry of the key.
(def (wakey? (w : AList) key) => :boolean (and (wassoc w key) #t))

;; The value of a key, or else the default.
(def (waref (w : AList) key default) (value-or (wassoc w key) default))

;; The value of a key, or #f.
(def (waget (w : AList) key) (waref w key #f))

;; The value of the first key that passes the test.
(def (wagetf (w : AList) (wanted? : :procedure) (default #f)) (value-or (wassf w wanted?) default))

;; A copy with one more entry in front.
(def (wacons (w : PureAList) key value) => PureAList {holding w (acons key value w.alist)})

;; A copy in which the key has the value.
(def (waput (w : PureAList) key value) => PureAList
  {holding w (entries-with {equivalence w} w.alist key value)})

;; A copy without the first entry of the key.
(def (waremove (w : PureAList) key) => PureAList
  {holding w (entries-without {equivalence w} w.alist key)})

(def (refill! (w : MutAList) entries) (set! w.alist entries) w)

;; Puts one more entry in front, and gives the list.
(def (wacons! (w : MutAList) key value) => MutAList (refill! w (acons key value w.alist)))

;; Sets the value of a key, and gives the list.
(def (waput! (w : MutAList) key value) => MutAList
  (refill! w (entries-with! {equivalence w} w.alist key value)))

;; Removes the first entry of the key, and gives the list.
(def (waremove! (w : MutAList) key) => MutAList
  (refill! w (entries-without {equivalence w} w.alist key)))
