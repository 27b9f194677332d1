//! Charts and boards as SVG, PNG and PDF, with no need for system fonts.
//!
//! A [`Chart`] is a title around one plot: a [`Matrix`], [`Intervals`], a [`Histogram`], [`Lines`]
//! or [`Panels`] of boards. It lays itself out around its labels as a [`Figure`], ready to save,
//! or as a [`PaperFigure`] for a printed column.
//!
//! ```
//! use pardal_draw::{Axis, Chart, Intervals, Measure};
//!
//! let scores = [Measure::between(0.31, 0.28, 0.34), Measure::between(0.69, 0.66, 0.72)];
//! let plot = Intervals::bars(Axis::percent("Score").range(0.0, 1.0), ["random", "mcts"])
//!     .series("as tiger", scores.map(Some));
//! let figure = Chart::new("Leopards", plot).subtitle("95% intervals").figure();
//! assert!(figure.svg().contains("mcts"));
//! assert!(figure.png().starts_with(b"\x89PNG"));
//! ```

mod axis;
mod chart;
mod figure;
mod frame;
mod legend;
mod outline;
pub mod palette;
mod plot;
mod points;
mod scene;
mod text;

pub use axis::Axis;
pub use chart::Chart;
pub use figure::{Figure, PaperFigure};
pub use outline::Outline;
pub use plot::{
    Histogram, Intervals, LinePoint, Lines, Matrix, Measure, Panel, Panels, Plot, Shading,
};
use points::PointLayout;
