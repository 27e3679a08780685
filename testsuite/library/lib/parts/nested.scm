(define (nested) 'nested)
