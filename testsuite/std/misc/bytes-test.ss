(import :std/test :std/misc/bytes :std/error)
(export bytes-test)

(def (stored store! size value order)
  (let (bytes (make-u8vector size))
    (store! bytes 0 value order)
    bytes))

(def bytes-test
  (test-suite "bytes"
    (test-case "integers"
      (check (stored u8vector-s16-set! 2 -2 big) => #u8(255 254))
      (check (stored bytevector-u32-set! 4 258 (endianness little)) => #u8(2 1 0 0))
      (check (u8vector-s64-native-ref (make-u8vector 9 255) 1) => -1)
      (check [(sint->u8vector 128) (sint->u8vector -128) (uint->u8vector 0)]
             => '(#u8(0 128) #u8(128) #u8()))
      (check (u8vector->sint-list (uint-list->u8vector '(1 65535) big 2) big 2) => '(1 -1))
      (for-each (lambda (n) (check (u8vector->sint (sint->u8vector n little) little) => n))
                [(expt 3 5000) (- (expt 7 99)) (expt 2 63)]))
    (test-case "floats"
      (check (stored u8vector-double-set! 8 -1.5 big) => #u8(#xBF #xF8 0 0 0 0 0 0))
      (check (stored u8vector-float-set! 4 0.1 big) => #u8(#x3D #xCC #xCC #xCD))
      (check (stored u8vector-float-set! 4 1e300 big) => #u8(#x7F #x80 0 0))
      (check (u8vector-float-ref #u8(0 0 0 1) 0 big) => (expt 2.0 -149))
      (for-each (lambda (x)
                  (let (bytes (stored u8vector-double-set! 8 x native))
                    (check-eqv? (u8vector-double-ref bytes 0 little) x)))
                '(0.0 -0.0 5e-324 2.2250738585072014e-308 1.7976931348623157e308 -inf.0 0.3))
      (check (u8vector-double-ref (stored u8vector-double-set! 8 +nan.0 big) 0 big) ? nan?))
    (test-case "text and order"
      (check (u8vector->bytestring (u8vector-reverse #u8(1 171)) #\:) => "AB:01")
      (check [(bytestring->u8vector "ab01" #f) (bytestring->u8vector "")] => '(#u8(171 1) #u8())))
    (test-case "faults"
      (check-exception (u8vector-u32-ref #u8(1 2 3) 0 big) contract-violation-error?)
      (check-exception (u8vector->uint #u8(1) 'middle) contract-violation-error?)
      (check-exception (u8vector->uint-list #u8(1 2 3) big 2) contract-violation-error?)
      (for-each (lambda (text)
                  (check-exception (bytestring->u8vector text) contract-violation-error?))
                '("A" "AB-CD" "GG" "AB ")))))
