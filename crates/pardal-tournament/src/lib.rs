//! Experiments, their schedule, the runner and the game log.
