//! Random, greedy, alpha-beta, MCTS and outside agents for any Pardal game.
