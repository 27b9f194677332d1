//! The twelve pentominoes and the placement games.
