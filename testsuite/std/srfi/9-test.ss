(import :std/srfi/9 :std/test)
(export srfi-9-test)

(define-record-type account (open-account balance owner) account?
  (owner account-owner)
  (note account-note set-account-note!)
  (balance account-balance))
(define-record-type marker (make-marker) marker?)

(defmethod {worth account} (lambda (self) self.balance))

(def srfi-9-test
  (test-suite ":std/srfi/9"
    (test-case "fields"
      (def savings (open-account 5 'owner))
      (check [(account-owner savings) (account-note savings) (account-balance savings)]
             => '(owner #f 5))
      (set-account-note! savings "new")
      (set! (account-balance savings) 6)
      (check [(account-note savings) (account-balance savings)] => '("new" 6)))

    (test-case "types are distinct"
      (check (map account? [(open-account 0 0) (make-marker) 5]) => '(#t #f #f))
      (check-exception (account-owner (make-marker)) exception?))

    (test-case "a record type is a struct"
      (def savings (open-account 5 'owner))
      (check (with ((account owner _ balance) savings) [owner balance]) => '(owner 5))
      (check {worth savings} => 5)
      (check (class-of savings) => account::t))))
