;; Makes orders with `format`, writes them as JSON, reads them back, and reports on their text.
(import :std/format :std/srfi/13 :std/text/base64 :std/text/json)
(export main)

(def cities '#("Oslo" "Lima" "Kyoto" "Accra" "Quito"))

(def (make-order id)
  (hash ("id" id)
        ("customer"
         (format "customer ~a of ~a" (modulo (* id 7919) 1000) (vector-ref cities (modulo id 5))))
        ("note" (format "  said \"ship ~d now\"\n" id))
        ("paid" (even? id))
        ("lines" (map (lambda (n)
                        (hash ("sku" (format "sku-~x" (+ (* id 31) n)))
                              ("quantity" (+ n 1))
                              ("price" (+ (modulo (+ id n) 400) .25))))
                      (iota (+ (modulo id 4) 1))))))

(def (report-line order)
  (let (total (foldl (lambda (line sum)
                       (+ sum (* (hash-ref line "quantity") (hash-ref line "price"))))
                     0. (hash-ref order "lines")))
    (format "~6d ~a ~10,2f ~a" (hash-ref order "id")
            (string-pad-right (string-upcase (hash-ref order "customer")) 24) total
            (string-join (string-tokenize (hash-ref order "note")) "_"))))

(def (checksum text sum)
  (string-fold (lambda (c sum) (fxand (+ (* sum 31) (char->integer c)) #xFFFFFFF)) sum text))

(def (main . _)
  (do ((batch 0 (+ batch 1))
       (sum 0 (let* ((text (parameterize ((write-json-sort-keys? #t))
                             (json-object->string (map make-order (iota 500 (* batch 500))))))
                     (report (string-join (map report-line (string->json-object text)) "\n")))
                (checksum (base64-encode (string->bytes report)) (+ sum (string-length text))))))
      ((= batch 300) (displayln sum))))
