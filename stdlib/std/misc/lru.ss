;; Caches of a fixed capacity, which drop the entry that was used least recently.
(import :std/iter/protocol :std/struct/empty)
(export lru-cache make-lru-cache lru-cache? lru-cache-capacity lru-cache-size lru-cache-ref
        lru-cache-get lru-cache-put! lru-cache-remove! lru-cache-flush! lru-cache-for-each
        (rename: lru-cache-for-each lru-cache-walk) lru-cache-fold lru-cache-foldr lru-cache->list
        in-lru-cache in-lru-cache-keys in-lru-cache-values)

;; A cache of so many entries.
;;
;; The entries form a ring with `anchor`, which is both newer than the newest and older than the
;; oldest.
(defstruct lru-cache (table anchor capacity) final: #t constructor: :init!)
(defstruct entry (key value older newer) final: #t)

(def (link! newer older)
  (set! (entry-older newer) older)
  (set! (entry-newer older) newer))

(def (unlink! (e : entry)) (link! e.newer e.older))

(defmethod {:init! lru-cache}
  (lambda (self (capacity :~ positive? : :fixnum))
    (let (anchor (entry #f #f #f #f))
      (link! anchor anchor)
      (struct-instance-init! self (make-hash-table) anchor capacity))))

(def (make-newest! (cache : lru-cache) e)
  (link! e (entry-older cache.anchor))
  (link! cache.anchor e))

;; How many entries it has now.
(def (lru-cache-size (cache : lru-cache)) => :fixnum (hash-length cache.table))

(def (use! (cache : lru-cache) key)
  (alet (e (hash-get cache.table key))
    (unlink! e)
    (make-newest! cache e)
    e))

;; The value of a key, which counts as a use. If there is none, it gives the default, or raises.
(def (lru-cache-ref (cache : lru-cache) key (default absent-obj))
  (cond ((use! cache key) => entry-value)
        (else (default-if-unbound lru-cache-ref cache key default))))

;; The value of a key, which counts as a use, or #f.
(def (lru-cache-get (cache : lru-cache) key) (lru-cache-ref cache key #f))

(def (drop! (cache : lru-cache) (e : entry))
  (unlink! e)
  (hash-remove! cache.table e.key))

;; Sets the value of a key, and drops the oldest entry if there is no room.
(def (lru-cache-put! (cache : lru-cache) key value) => :void
  (cond ((use! cache key) => (lambda (e) (set! (entry-value e) value)))
        (else (when (= (lru-cache-size cache) cache.capacity)
                (drop! cache (entry-newer cache.anchor)))
              (let (e (entry key value #f #f))
                (hash-put! cache.table key e)
                (make-newest! cache e)))))

;; Drops the entry of a key, if there is one.
(def (lru-cache-remove! (cache : lru-cache) key) => :void
  (cond ((hash-get cache.table key) => (cut drop! cache <>))))

;; Empties it.
(def (lru-cache-flush! (cache : lru-cache)) => lru-cache
  (hash-clear! cache.table)
  (link! cache.anchor cache.anchor)
  cache)

;; The newest comes first. Every walk goes over this copy, so it may use the cache.
(def (lru-cache->list (cache : lru-cache)) => :list
  (do ((e (entry-newer cache.anchor) (entry-newer e))
       (entries '() (cons (cons (entry-key e) (entry-value e)) entries)))
      ((eq? e cache.anchor) entries)))

(def (fold-entries f seed entries)
  (fold (lambda (e result) (f (car e) (cdr e) result)) seed entries))

;; Calls `(f key value result)` from the newest entry on.
(def (lru-cache-fold (f : :procedure) seed (cache : lru-cache))
  (fold-entries f seed (lru-cache->list cache)))

;; Calls `(f key value result)` from the oldest entry on.
(def (lru-cache-foldr (f : :procedure) seed (cache : lru-cache))
  (fold-entries f seed (reverse (lru-cache->list cache))))

;; Calls `(visit key value)` from the newest entry on.
(def (lru-cache-for-each (visit : :procedure) (cache : lru-cache)) => :void
  (for-each (lambda (e) (visit (car e) (cdr e))) (lru-cache->list cache)))

;; Each key with its value, as two results, from the newest on.
(def (in-lru-cache (cache : lru-cache))
  (stepping (rest (lru-cache->list cache)) (pair? rest) (car+cdr (car rest)) (cdr rest)))

;; Its keys, from the newest on.
(def (in-lru-cache-keys (cache : lru-cache)) (in-list (map car (lru-cache->list cache))))
;; Its values, from the newest on.
(def (in-lru-cache-values (cache : lru-cache)) (in-list (map cdr (lru-cache->list cache))))

(defmethod {:iter lru-cache} (lambda (self) (in-lru-cache self)))
