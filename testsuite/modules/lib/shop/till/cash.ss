(import ../stock ./coins :acme/shop/stock)
(export pay)
(def (pay) [coin (count!)])
