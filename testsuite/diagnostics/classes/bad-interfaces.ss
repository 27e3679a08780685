;; RUN: jird check %s
;; STATUS: 1
(interface Cache (read-key key) => (Maybe :string))
(interface Store (read-key key) => :string)
(interface (CachedStore Cache Store))
(defclass Account ((owner : :string) bank))
(defclass (Escrow Account) ((owner :? :string)))
(def (bank-name (a : Account)) a.bank.name)
(def (peek (c : Cache)) c.read-key)
(def (flush (c : Cache)) (c.flush))
;; CHECK: bad-interfaces.ss:5:1: error: the method `read-key` reaches `CachedStore` twice
;; CHECK: bad-interfaces.ss:7:30: error: the slot `owner` cannot admit #f, because `Account`
;; CHECK: bad-interfaces.ss:8:32: error: the slot `bank` has no declared type
;; CHECK: bad-interfaces.ss:9:25: error: `Cache` is an interface, so `.read-key` can only be called
;; CHECK: bad-interfaces.ss:10:27: error: `Cache` has no method `flush`
;; CHECK-NOT: error:
