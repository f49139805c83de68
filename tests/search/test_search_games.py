import random
from math import inf

import pytest

from wumpus.search.game import Game
from wumpus.search.minimax import alpha_beta, minimax, sss_star
from wumpus.search.problem import SearchLimit

STRATEGIES = [minimax, alpha_beta, sss_star]


class Nested(Game):
    """A state is the branches taken so far."""

    initial = ()

    def __init__(self, tree):
        self.tree = tree

    def utility(self, state):
        subtree = self.tree
        for branch in state:
            subtree = subtree[branch]
        return subtree

    def actions(self, state):
        subtree = self.utility(state)
        return range(len(subtree)) if isinstance(subtree, list) else []

    def result(self, state, action):
        return (*state, action)

    def max_to_move(self, state):
        return len(state) % 2 == 0


class Transposing(Game):
    """Many ways lead to each state, and a player may move twice running."""

    initial = 0

    def __init__(self, rng):
        self.moves = [rng.sample(range(n + 1, 16), rng.randint(1, 3)) for n in range(10)] + [[]] * 6
        self.values = [rng.randint(-4, 4) for _ in self.moves]
        self.turns = [rng.random() < 0.5 for _ in self.moves]

    def actions(self, state):
        return self.moves[state]

    def result(self, state, action):
        return action

    def max_to_move(self, state):
        return self.turns[state]

    def utility(self, state):
        return self.values[state]


def ragged_games():
    rng = random.Random(0)

    def tree(depth, values):
        if depth == 0 or rng.random() < 0.15:
            return rng.choice(values)
        return [tree(depth - 1, values) for _ in range(rng.randint(1, 4))]

    for values in [range(3), range(-50, 50), [-inf, -0.1, 0.0, 0.1, inf], range(2**60, 2**60 + 9)]:
        yield from (Nested(tree(4, values)) for _ in range(100))


def true_value(game, state):
    values = [true_value(game, game.result(state, action)) for action in game.actions(state)]
    return (max if game.max_to_move(state) else min)(values) if values else game.utility(state)


def assert_best_play(game, found):
    state = game.initial
    assert found.value == true_value(game, state)
    for action in found.actions:
        assert action in game.actions(state)
        state = game.result(state, action)
        assert true_value(game, state) == found.value
    assert not game.actions(state)


def textbook_leaves(game, state, alpha, beta, read):
    if not game.actions(state):
        read.append(state)
        return game.utility(state)
    for action in game.actions(state):
        value = textbook_leaves(game, game.result(state, action), alpha, beta, read)
        if game.max_to_move(state):
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if game.max_to_move(state) else beta


@pytest.mark.parametrize("search", STRATEGIES)
def test_the_value_and_the_play_are_right_on_ragged_trees(search):
    for game in ragged_games():
        assert_best_play(game, search(game))


@pytest.mark.parametrize("search", STRATEGIES)
def test_a_transposition_table_changes_no_value(search):
    for seed in range(400):
        game = Transposing(random.Random(seed))
        found = search(game, table=True)
        assert_best_play(game, found)
        assert len(found.leaves) == len(set(found.leaves))


def test_alpha_beta_reads_the_textbook_leaves_and_best_first_no_others():
    for game in ragged_games():
        read = []
        textbook_leaves(game, (), -inf, inf, read)
        assert alpha_beta(game).leaves == read
        assert set(sss_star(game).leaves) <= set(read) <= set(minimax(game).leaves)


@pytest.mark.parametrize("search", STRATEGIES)
@pytest.mark.parametrize("table", [False, True])
def test_an_endless_game_stops_at_its_limit(search, table):
    game = Transposing(random.Random(0))
    game.moves[0] = [0]
    with pytest.raises(SearchLimit):
        search(game, 5000, table)
