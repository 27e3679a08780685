;; Prices and ships orders through a depot. Products are behind one interface and discounts behind
;; another; stock is a search tree with nullable links; every slot and parameter has a contract.
;; depot.cpp is the same program. Views are made explicitly, so that every contract may be trusted.
(export main)

(interface Product
  (price (count : :fixnum)) => :fixnum
  (weight) => :flonum)

(interface Discount
  (apply-to (amount : :fixnum) (customer : Customer)) => :fixnum)

(defstruct Book ((cents : :fixnum) (pages : :fixnum)))
(defstruct Fruit ((cents : :fixnum) (kilos : :flonum)))
(defstruct Bundle ((first : Product) (second : Product)))

(defmethod {price Book} (lambda (self count) (* count self.cents)))
(defmethod {weight Book} (lambda (self) (* 0.002 (exact->inexact self.pages))))
(defmethod {price Fruit}
  (lambda (self count) (* count (if (> count 5) (- self.cents 10) self.cents))))
(defmethod {weight Fruit} (lambda (self) self.kilos))
(defmethod {price Bundle}
  (lambda (self count) (- (+ (self.first.price count) (self.second.price count)) 25)))
(defmethod {weight Bundle} (lambda (self) (+ (self.first.weight) (self.second.weight))))

(defstruct Customer ((spent : :fixnum) (orders : :fixnum) (discount :? Discount)))
(defstruct Percent ((rate : :fixnum)))
(defstruct Loyalty ((step : :fixnum)))

(defmethod {apply-to Percent}
  (lambda (self amount customer) (- amount (quotient (* amount self.rate) 100))))
(defmethod {apply-to Loyalty}
  (lambda (self amount (customer : Customer))
    (- amount (* self.step (bitwise-and customer.orders 7)))))

(defstruct Stock
  ((key : :fixnum) (product : Product) (count : :fixnum) (left :? Stock) (right :? Stock)))
(defstruct Line ((key : :fixnum) (count : :fixnum) (next :? Line)))
(defstruct Depot ((stock :? Stock) (shipped : :flonum) (missed : :fixnum) (seed : :fixnum)))

(def (random-below (depot : Depot) (limit : :fixnum)) => :fixnum
  (set! depot.seed (bitwise-and (+ (* depot.seed 1103515245) 12345) #x3fffffff))
  (remainder (arithmetic-shift depot.seed -8) limit))

(def (make-product (key : :fixnum)) => Product
  (case (remainder key 3)
    ((0) (Product (Book (+ 500 key) (+ 100 key))))
    ((1) (Product (Fruit (+ 50 key) 0.25)))
    (else (Product (Bundle (make-product (- key 1)) (make-product (- key 2)))))))

(def (make-tree (low : :fixnum) (high : :fixnum)) => (Maybe Stock)
  (and (< low high)
       (let (key (quotient (+ low high) 2))
         (Stock key (make-product key) 100 (make-tree low key) (make-tree (+ key 1) high)))))

(def (find-stock (node :? Stock) (key : :fixnum)) => (Maybe Stock)
  (cond ((not node) #f)
        ((< key node.key) (find-stock node.left key))
        ((> key node.key) (find-stock node.right key))
        (else node)))

(def (make-order (depot : Depot) (size : :fixnum)) => (Maybe Line)
  (let loop ((left size) (lines #f))
    (if (= left 0)
        lines
        (let* ((key (random-below depot 280))
               (count (+ 1 (random-below depot 8))))
          (loop (- left 1) (Line key count lines))))))

(def (ship-line! (depot : Depot) (line : Line)) => :fixnum
  (using (stock (find-stock depot.stock line.key) :? Stock)
    (cond (stock
           (set! stock.count (+ (- stock.count line.count) (if (< stock.count 10) 100 0)))
           (set! depot.shipped
                 (+ depot.shipped (* (stock.product.weight) (exact->inexact line.count))))
           (stock.product.price line.count))
          (else
           (set! depot.missed (+ depot.missed 1))
           0))))

(def (ship-lines! (depot : Depot) (line :? Line) (total : :fixnum)) => :fixnum
  (if line (ship-lines! depot line.next (+ total (ship-line! depot line))) total))

(def (serve! (depot : Depot) (customer : Customer))
  (using ((amount (ship-lines! depot (make-order depot 6) 0) : :fixnum)
          (discount customer.discount :? Discount))
    (set! customer.spent
          (+ customer.spent (if discount (discount.apply-to amount customer) amount)))
    (set! customer.orders (+ customer.orders 1))))

(def (new-customer (number : :fixnum)) => Customer
  (Customer 0 0 (case (remainder number 3)
                  ((0) (Discount (Percent (remainder number 20))))
                  ((1) (Discount (Loyalty 3)))
                  (else #f))))

(def (main)
  (using (depot (Depot (make-tree 0 256) 0.0 0 1) : Depot)
    (let (customers (list->vector (map new-customer (iota 64))))
      (do ((i 0 (+ i 1))) ((= i 1000000))
        (serve! depot (vector-ref customers (bitwise-and i 63))))
      (displayln (apply + (map Customer-spent (vector->list customers))))
      (displayln (inexact->exact (floor depot.shipped)))
      (displayln depot.missed))))
