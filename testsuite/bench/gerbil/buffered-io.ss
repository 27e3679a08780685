;; Writes records of a varint, a 32-bit number and a line through a buffered writer, and reads them
;; back: as records, as bytes and as characters.
(import :std/io/interface :std/io/bio/api)
(export main)

(def records 20000)
(def rounds 60)
(def names #("harbour" "café crème" "a somewhat longer line of plain text" "Ελλάδα" ""))

(def (encode)
  (using (out (open-buffered-writer #f) : BufferedWriter)
    (do ((i 0 (+ i 1))) ((= i records) (get-buffer-output-u8vector out))
      (out.write-varuint (* i 37))
      (out.write-u32 (* i 1001))
      (out.write-line (vector-ref names (remainder i 5))))))

(def (sum-records (in : BufferedReader))
  (do ((i 0 (+ i 1))
       (sum 0 (let* ((a (in.read-varuint)) (b (in.read-u32)))
                (+ sum a b (string-length (in.read-line))))))
      ((= i records) sum)))

(def (sum-bytes (in : BufferedReader))
  (let next ((sum 0))
    (let (byte (in.read-u8-inline))
      (if (eof-object? byte) sum (next (+ sum byte))))))

(def (sum-chars)
  (using (out (open-buffered-writer #f) : BufferedWriter)
    (do ((i 0 (+ i 1))) ((= i records))
      (string-for-each (cut out.write-char <>) (vector-ref names (remainder i 5))))
    (using (in (open-buffered-reader (get-buffer-output-u8vector out)) : BufferedReader)
      (let next ((sum 0))
        (let (char (in.read-char))
          (if (char? char) (next (+ sum (char->integer char))) sum))))))

(def (main)
  (do ((round 0 (+ round 1))
       (sum 0 (let (bytes (encode))
                (+ sum (sum-records (open-buffered-reader bytes))
                   (sum-bytes (open-buffered-reader bytes)) (sum-chars)))))
      ((= round rounds) (displayln sum))))
