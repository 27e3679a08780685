;; What the locks and signals of :std/sync share.
;; For the library's own use.
(export await-condition with-failure-reported)

;; With the mutex locked, waits until `holds?` does. It is locked again on return.
(defrule (await-condition mutex condition holds?)
  (until holds?
    (mutex-unlock! mutex condition)
    (mutex-lock! mutex)))

;; Shows `report` what the body raises, and then raises that.
(defrule (with-failure-reported report body ...)
  (try body ... (catch (raised) (report raised) (raise raised))))
