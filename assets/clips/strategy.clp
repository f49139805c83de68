; The strategy of the clips agent. Copy it, change it, and run yours with --agent mine.clp.
;
; The knowledge base says what is true, in the facts of interface.clp. These rules say only
; what to do about it. Each phase is a module, and MAIN decides whose turn it is.


;;; Control

(deftemplate goal (slot do) (slot x) (slot y))      ; proposed, and open to a veto
(deftemplate lead (slot side) (slot x) (slot y))    ; a neighbour that may be worth a visit
(deftemplate target)                                ; a shot would open a cell

(deffacts control
  (phases PERCEIVE CHOOSE ACT))

(defrule next-phase
  (declare (salience -100))
  (not (decision))
  ?phases <- (phases ?next $?later)
  =>
  (retract ?phases)
  (assert (phases ?later ?next))
  (focus ?next))


;;; Constraints: never given the focus, this module takes it when a goal breaks its rule.

(defmodule CONSTRAINTS (import MAIN ?ALL))

(defrule veto-unproved-cell
  (declare (auto-focus TRUE))
  ?goal <- (goal (do go-to) (x ?x) (y ?y))
  (not (cell (x ?x) (y ?y) (ok yes)))
  =>
  (printout t "(" ?x "," ?y ") is not proved OK" crlf)
  (retract ?goal))


;;; Perceive: what is asserted under `logical` goes away with the facts that it rests on.

(defmodule PERCEIVE (import MAIN ?ALL))

(defrule notice-lead
  (logical (neighbour (side ?side&~behind) (x ?x) (y ?y)))
  (cell (x ?x) (y ?y) (visited no) (ok ~no))
  =>
  (assert (lead (side ?side) (x ?x) (y ?y))))

(defrule notice-target
  "Only a wumpus can make this cell unsafe, so a shot may open it."
  (logical (explorer (has-arrow yes) (wumpus-alive yes)))
  (exists (cell (ok ~yes) (pit no)))
  =>
  (assert (target)))


;;; Choose a goal: salience is the order of preference. Safety is left to CONSTRAINTS.

(defmodule CHOOSE (import MAIN ?ALL))

(defrule leave-in-time
  (declare (salience 70))
  (short-of-time)
  (not (goal))
  =>
  (assert (goal (do go-home))))

(defrule take-the-gold
  (declare (salience 60))
  (gold)
  (not (goal))
  =>
  (assert (goal (do fetch-gold))))

(defrule leave-with-the-gold
  (declare (salience 50))
  (explorer (has-all-gold yes))
  (not (goal))
  =>
  (assert (goal (do go-home))))

(defrule try-straight-on
  (declare (salience 40))
  ?lead <- (lead (side ahead) (x ?x) (y ?y))
  (not (goal))
  =>
  (retract ?lead)
  (assert (goal (do go-to) (x ?x) (y ?y))))

(defrule try-a-turn
  (declare (salience 30))
  ?lead <- (lead (side left|right) (x ?x) (y ?y))
  (not (goal))
  =>
  (retract ?lead)
  (assert (goal (do go-to) (x ?x) (y ?y))))

(defrule backtrack
  (declare (salience 20))
  (nearest-safe (x ?x) (y ?y))
  (not (goal))
  =>
  (assert (goal (do go-to) (x ?x) (y ?y))))

(defrule hunt
  (declare (salience 10))
  (target)
  (not (goal))
  =>
  (assert (goal (do shoot-wumpus))))

(defrule give-up
  (not (goal))
  =>
  (assert (goal (do go-home))))

(defrule goal-stands
  "A vetoed goal is gone before this can fire."
  (goal)
  =>
  (return))


;;; Act

(defmodule ACT (import MAIN ?ALL))

(defrule commit
  ?goal <- (goal (do ?do) (x ?x) (y ?y))
  =>
  (retract ?goal)
  (assert (decision (do ?do) (x ?x) (y ?y)))
  (return))
