//! Seeded tournaments of game-playing agents, graded against perfect play.
