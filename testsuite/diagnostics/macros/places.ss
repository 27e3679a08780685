;; RUN: jird run --interpret %s
;; An executable has no sources, so only here does syntax have places at run time.
(import :gerbil/expander)
(def location (stx-source #'here))
(displayln (path-strip-directory (source-location-path location)))
;; CHECK: places.ss
(displayln [(equal? (stx-source (stx-wrap-source '(a) location)) location)
            (source-location? (stx-source (syntax/loc #'here (a))))
            (stx-source '(a))
            (stx-source (datum->syntax #f 'a))])
;; CHECK-NEXT: (#t #t #f #f)
