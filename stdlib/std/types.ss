;;; Static types: signatures, data types, type classes, rows and effects.
(import (only-in :jird/gerbil
                 %sig %the %compiler-typecase %define-specialization %define-type %define-data
                 %cases %pack %unpack %define-typeclass %define-instance %row %row-select
                 %row-extend %row-restrict %variant %define-protocol %define-effect %handler
                 %handle %define-capability %grant)
        (only-in :std/types/rows row-labels))
(export row-labels
        (rename: %sig sig) (rename: %the the)
        (rename: %compiler-typecase compiler-typecase)
        (rename: %define-specialization define-specialization)
        (rename: %define-type define-type) (rename: %define-data define-data)
        (rename: %cases cases) (rename: %pack pack) (rename: %unpack unpack)
        (rename: %define-typeclass define-typeclass) (rename: %define-instance define-instance)
        (rename: %row record) (rename: %row-select row-select) (rename: %row-extend row-extend)
        (rename: %row-restrict row-restrict) (rename: %variant variant)
        (rename: %define-protocol define-protocol) (rename: %define-effect define-effect)
        (rename: %handler handler) (rename: %handle handle)
        (rename: %define-capability define-capability) (rename: %grant grant))
