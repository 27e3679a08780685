;; SRFI 1, the list library. The prelude has half of it.
(export (import: ./1/lists ./1/sets)
        cons list pair? null? length append reverse car cdr set-car! set-cdr! caar cadr cdar cddr
        caaar cadar caadr caddr cdaar cddar cdadr cdddr caaaar caadar caaadr caaddr cadaar caddar
        cadadr cadddr cdaaar cdadar cdaadr cdaddr cddaar cdddar cddadr cddddr list-ref memq memv
        assq assv map for-each member assoc fold fold-right cons* make-list iota last last-pair
        filter filter-map find xcons list-tabulate list-copy proper-list? circular-list?
        dotted-list? not-pair? null-list? list= circular-list length+ first second third fourth
        fifth sixth seventh eighth ninth tenth car+cdr take drop take-right drop-right take!
        drop-right! split-at split-at! append! append-reverse append-reverse! concatenate
        concatenate! partition remove filter! partition! remove! any every delete delete! reverse!)
