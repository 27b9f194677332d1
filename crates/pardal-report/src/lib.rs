//! Tables, figures and a page from a game log.
