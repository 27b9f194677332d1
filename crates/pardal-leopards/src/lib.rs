//! Tiger and leopards: three hunt games on triangular boards.
