; What passes between the program and a strategy. This file is loaded before every strategy.

(defmodule MAIN (export ?ALL))

; Given, and kept up to date: each cell that is visited or next to a visited one.
; ok, pit and wumpus are the knowledge base's answers: yes and no are proved.
(deftemplate cell
  (slot x) (slot y)
  (slot visited (allowed-values yes no))
  (slot ok (allowed-values yes no unknown))
  (slot pit (allowed-values yes no unknown))
  (slot wumpus (allowed-values yes no unknown))
  (slot breeze (allowed-values yes no unknown))
  (slot stench (allowed-values yes no unknown)))

; Given afresh for each decision.
(deftemplate explorer
  (slot x) (slot y)
  (slot facing (allowed-values east north west south))
  (slot has-gold (allowed-values yes no))           ; at least one
  (slot has-all-gold (allowed-values yes no))
  (slot has-arrow (allowed-values yes no))
  (slot wumpus-alive (allowed-values yes no)))
(deftemplate neighbour (slot side (allowed-values ahead left right behind)) (slot x) (slot y))
(deftemplate nearest-safe (slot x) (slot y))
(deftemplate gold (slot x) (slot y))
(deftemplate short-of-time)

; Asserted by the strategy. Only go-to takes a cell.
(deftemplate decision
  (slot do (default ?NONE) (allowed-values
    go-to fetch-gold shoot-wumpus go-home forward turn-left turn-right grab shoot climb))
  (slot x) (slot y))

; The program's own way in and out.

(deffunction program-begins (?x ?y ?facing ?gold ?all ?arrow ?alive)
  (focus MAIN)
  (delayed-do-for-all-facts ((?old decision explorer neighbour nearest-safe gold short-of-time))
    TRUE (retract ?old))
  (assert (explorer (x ?x) (y ?y) (facing ?facing) (has-gold ?gold) (has-all-gold ?all)
                    (has-arrow ?arrow) (wumpus-alive ?alive)))
  TRUE)

; Asserting a fact that is already there finds it by hash, where a query would try every cell.
(deffunction program-cell (?holds ?x ?y ?visited ?ok ?pit ?wumpus ?breeze ?stench)
  (bind ?fact (assert (cell (x ?x) (y ?y) (visited ?visited) (ok ?ok) (pit ?pit)
                            (wumpus ?wumpus) (breeze ?breeze) (stench ?stench))))
  (if (and ?fact (not ?holds)) then (retract ?fact))
  TRUE)

(deffunction program-neighbour (?side ?x ?y) (assert (neighbour (side ?side) (x ?x) (y ?y))) TRUE)
(deffunction program-nearest-safe (?x ?y) (assert (nearest-safe (x ?x) (y ?y))) TRUE)
(deffunction program-gold (?x ?y) (assert (gold (x ?x) (y ?y))) TRUE)
(deffunction program-short-of-time () (assert (short-of-time)) TRUE)

(deffunction program-reads ()
  (do-for-fact ((?first decision)) TRUE (return (implode$ (create$ ?first:do ?first:x ?first:y))))
  "")
