//! Intervals, ratings and tests for game results.
