"""What the symbols mean, read off the real simulator, with no solver."""

from functools import cache, reduce
from itertools import combinations, product

import numpy as np

from kb import Op, bounds
from wumpus import Cave, Rules
from wumpus.reasoning.temporal.fluents import time_of
from wumpus.world.actions import Action
from wumpus.world.game import Game
from wumpus.world.grid import HEADINGS, cells

ACTIONS = ["Forward", "TurnLeft", "TurnRight", "Grab", "Shoot", "Climb"]


def all_caves(size):
    places = cells(size)[1:]
    for count in range(len(places) + 1):
        for pits, wumpus, gold in product(combinations(places, count), places, places):
            yield Cave(*size, pits, wumpus, gold)


def static_values(game):
    cave, values = game.cave, {"Alive": game.wumpus_alive}
    for cell in cells(cave.size):
        pit, wumpus = cell in cave.pits, cell == cave.wumpus
        ok = not pit and not (wumpus and game.wumpus_alive)
        here = {"P": pit, "W": wumpus, "B": cave.breezy(cell), "S": cave.smelly(cell), "OK": ok}
        values |= {f"{kind}[{cell[0]},{cell[1]}]": value for kind, value in here.items()}
    return values


def values_at(game, t):
    values = {f"HaveArrow[{t}]": game.has_arrow, f"WumpusAlive[{t}]": game.wumpus_alive}
    values |= {f"Facing{word.title()}[{t}]": game.heading == h for h, word in HEADINGS.items()}
    values |= {f"{name.title()}[{t}]": value for name, value in game.percept._asdict().items()}
    for x, y in cells(game.cave.size):
        values[f"L[{x},{y},{t}]"] = game.cell == (x, y)
        values[f"OK[{x},{y},{t}]"] = not set(game.letters((x, y))) & set("PW")
    return values


def replayed(cave, rules, actions):
    """The value of every symbol in a game."""
    game = Game.start(cave, rules)
    values = values_at(game, 0)
    for t, action in enumerate(actions):
        values |= {f"{name}[{t}]": a == action for a, name in zip(Action, ACTIONS, strict=True)}
        game = game.after(Action(action))
        values |= values_at(game, t + 1)
    return values | static_values(game)


def evaluate(formula, value_of):
    """The formula's value. Each symbol's may be one value or an array of them."""

    def combine(part, args):
        match part.op:
            case Op.SYMBOL:
                return np.asarray(value_of(part.name))
            case Op.NOT:
                return ~args[0]
            case Op.AND:
                return reduce(np.logical_and, args, np.True_)
            case Op.OR:
                return reduce(np.logical_or, args, np.False_)
            case Op.IMPLIES:
                return ~args[0] | args[1]
            case Op.IFF:
                return args[0] == args[1]
        least, most = bounds(part)
        true = sum(arg.astype(np.int8) for arg in args)
        return np.asarray((least <= true) & (true <= most))

    return formula.fold(combine)


class AllGames:
    """Every state of every game in a small cave, by breadth-first search. No length is assumed."""

    def __init__(self, size):
        self.size, games, depths, successors = size, [], [], []
        for cave in all_caves(size):
            numbers, position = {}, len(games)
            games.append(Game.start(cave, Rules(*size)))
            depths.append(0)
            while position < len(games):
                game, row = games[position], [-1] * 6
                for column, action in enumerate([] if game.outcome else Action):
                    after = game.after(action)
                    key = after.percept, *after[4:9], after.outcome
                    if key not in numbers:
                        numbers[key] = len(games)
                        games.append(after)
                        depths.append(depths[position] + 1)
                    row[column] = numbers[key]
                successors.append(row)
                position += 1
        rows = [static_values(game) | values_at(game, "t") for game in games]
        self.table = {name: np.array([row[name] for row in rows]) for name in rows[0]}
        self.depths, self.successors = np.array(depths), np.array(successors)
        self.pits = np.array([len(game.cave.pits) for game in games])
        self.windows, self.column = cache(self.windows), cache(self.column)

    def windows(self, span):
        """Every stretch of `span` actions: the state at each of its times, and the actions."""
        if span == 0:
            return [np.arange(len(self.depths))], []
        states, actions = self.windows(span - 1)
        kept, action = np.nonzero(self.successors[states[-1]] >= 0)
        last = self.successors[states[-1][kept], action]
        return [*(s[kept] for s in states), last], [*(a[kept] for a in actions), action]

    def column(self, span, name):
        """A symbol's value in each window. Time 0 is the window's start."""
        states, actions = self.windows(span)
        kind, time = name.partition("[")[0], time_of(name)
        if kind in ACTIONS:
            return actions[time] == ACTIONS.index(kind)
        if time is None:
            return self.table[name][states[-1]]
        return self.table[name.removesuffix(f"{time}]") + "t]"][states[time]]

    def instances(self, axiom):
        """The earliest instance for each cell, and how many actions it spans."""
        t = max([0, *(-offset for _, offset in axiom.times)])
        latest = t + max((offset for _, offset in axiom.times), default=0)
        for instance in axiom.instances(self.size, t):
            acts = any(f"{name}[{latest}]" in instance.symbols for name in ACTIONS)
            yield instance, latest + acts

    def smallest_false(self, axiom):
        """The fewest actions, and then pits, of a game in which the axiom is false; or None."""
        found = []
        for instance, span in self.instances(axiom):
            starts = self.windows(span)[0][0]
            true = evaluate(instance.formula, lambda name, span=span: self.column(span, name))
            if (false := starts[np.broadcast_to(~true, starts.shape)]).size:
                fewest = self.depths[false].min()
                found.append((fewest + span, self.pits[false][self.depths[false] == fewest].min()))
        return min(found, default=None)

    def defines(self, axiom, name, span):
        """In which windows the axiom would be false, if this one symbol had the wrong value."""
        caught = np.zeros(len(self.windows(span)[0][0]), bool)
        for instance, needed in self.instances(axiom):
            if needed <= span:
                caught |= ~evaluate(instance.formula, lambda n: self.column(span, n) ^ (n == name))
        return caught
