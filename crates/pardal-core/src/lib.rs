//! Games, agents, seeds and specs: the traits that the other Pardal crates share.
