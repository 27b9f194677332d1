//! Counts and finds the tilings of any shape by the twelve pentominoes.
