;; Comma-separated values. A line is a list of strings.
(import ./csv/options ./csv/reading ./csv/writing)
(export (except-out (import: ./csv/options) checked-options blank? ascii-text?)
        (import: ./csv/reading ./csv/writing))
