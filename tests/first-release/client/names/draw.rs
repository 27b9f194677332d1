//! Every public item of `pardal-draw` 0.1.0.

use std::fmt::Debug;
use std::path::Path;

use pardal_core::Picture;
use pardal_draw::palette::Colour;
use pardal_draw::{
    Axis, Chart, Figure, Histogram, Intervals, LinePoint, Lines, Matrix, Measure, Panel, Plot,
    Shading, Sheet, palette,
};

use super::AutoTraits;

fn functions_and_constants() {
    let _: fn(Colour) -> [u8; 3] = |same| same;
    const _: Colour = palette::BLUE;
    const _: Colour = palette::ORANGE;
    const _: Colour = palette::GREY;
    let _: fn(Colour, f64) -> Colour = palette::tint;
}

fn axis() {
    implements!(Axis: Clone, Debug, PartialEq, AutoTraits);
    let _: fn(Axis, f64, f64) -> Axis = Axis::range;
    let _: fn(Axis, f64) -> Axis = Axis::reference;
    fn linear(label: impl Into<String>) -> Axis {
        Axis::linear(label)
    }
    fn whole(label: impl Into<String>) -> Axis {
        Axis::whole(label)
    }
    fn percent(label: impl Into<String>) -> Axis {
        Axis::percent(label)
    }
    fn log(label: impl Into<String>) -> Axis {
        Axis::log(label)
    }
    fn ticks(this: Axis, values: impl IntoIterator<Item = f64>) -> Axis {
        Axis::ticks(this, values)
    }
}

fn chart() {
    implements!(Chart: Clone, Debug, PartialEq, AutoTraits);
    let _: fn(&Chart) -> &str = Chart::title;
    let _: fn(&Chart) -> Figure = Chart::figure;
    let _: fn(&Chart, u32) -> Figure = Chart::figure_within;
    fn new(title: impl Into<String>, plot: impl Into<Plot>) -> Chart {
        Chart::new(title, plot)
    }
    fn subtitle(this: Chart, text: impl Into<String>) -> Chart {
        Chart::subtitle(this, text)
    }
    fn note(this: Chart, text: impl Into<String>) -> Chart {
        Chart::note(this, text)
    }
}

fn figure() {
    implements!(Figure: Clone, Debug, PartialEq, AutoTraits);
    let _: fn(&Figure) -> [u32; 2] = Figure::size;
    let _: fn(&Figure) -> String = Figure::svg;
    let _: fn(&Figure) -> Vec<u8> = Figure::png;
    let _: fn(&Figure, &Path) -> std::io::Result<()> = Figure::save;
}

fn histogram() {
    implements!(Histogram: Clone, Debug, PartialEq, AutoTraits);
    implements!(Plot: From<Histogram>);
    let _: fn(Axis, Axis) -> Histogram = Histogram::new;
    fn series(
        this: Histogram,
        name: impl Into<String>,
        colour: Colour,
        weights: impl IntoIterator<Item = (u32, f64)>,
    ) -> Histogram {
        Histogram::series(this, name, colour, weights)
    }
}

fn intervals() {
    implements!(Intervals: Clone, Debug, PartialEq, AutoTraits);
    implements!(Plot: From<Intervals>);
    fn bars(axis: Axis, rows: impl IntoIterator<Item = impl Into<String>>) -> Intervals {
        Intervals::bars(axis, rows)
    }
    fn points(axis: Axis, rows: impl IntoIterator<Item = impl Into<String>>) -> Intervals {
        Intervals::points(axis, rows)
    }
    fn series(
        this: Intervals,
        name: impl Into<String>,
        measures: impl IntoIterator<Item = Option<Measure>>,
    ) -> Intervals {
        Intervals::series(this, name, measures)
    }
}

fn line_point() {
    implements!(LinePoint: Clone, Debug, PartialEq, AutoTraits);
    let _: fn(f64, Measure) -> LinePoint = LinePoint::new;
    fn label(this: LinePoint, label: impl Into<String>) -> LinePoint {
        LinePoint::label(this, label)
    }
}

fn lines() {
    implements!(Lines: Clone, Debug, PartialEq, AutoTraits);
    implements!(Plot: From<Lines>);
    let _: fn(Axis, Axis) -> Lines = Lines::new;
    fn series(
        this: Lines,
        name: impl Into<String>,
        points: impl IntoIterator<Item = LinePoint>,
    ) -> Lines {
        Lines::series(this, name, points)
    }
}

fn matrix() {
    implements!(Matrix: Clone, Debug, PartialEq, AutoTraits);
    implements!(Plot: From<Matrix>);
    fn new(
        rows: impl IntoIterator<Item = impl Into<String>>,
        columns: impl IntoIterator<Item = impl Into<String>>,
        shading: Shading,
    ) -> Matrix {
        Matrix::new(rows, columns, shading)
    }
    fn titles(this: Matrix, rows: impl Into<String>, columns: impl Into<String>) -> Matrix {
        Matrix::titles(this, rows, columns)
    }
    fn detail_key(this: Matrix, text: impl Into<String>) -> Matrix {
        Matrix::detail_key(this, text)
    }
    fn set(
        this: &mut Matrix,
        game: [usize; 2],
        value: f64,
        text: impl Into<String>,
        detail: impl Into<String>,
    ) {
        Matrix::set(this, game, value, text, detail)
    }
}

fn measure() {
    implements!(Measure: Clone, Copy, Debug, PartialEq, AutoTraits);
    let _: fn(f64) -> Measure = Measure::exact;
    let _: fn(f64, f64, f64) -> Measure = Measure::between;
}

fn panel() {
    implements!(Panel: Clone, Debug, PartialEq, AutoTraits);
    let _: fn(Picture) -> Panel = Panel::new;
    let _: fn(Panel, usize, Colour) -> Panel = Panel::tint;
    fn caption(this: Panel, caption: impl Into<String>) -> Panel {
        Panel::caption(this, caption)
    }
    fn write(this: Panel, cell: usize, text: impl Into<String>) -> Panel {
        Panel::write(this, cell, text)
    }
}

fn plot() {
    implements!(Plot: Clone, Debug, PartialEq, From<Sheet>, AutoTraits);
}

fn shading() {
    implements!(Shading: Clone, Debug, PartialEq, AutoTraits);
    fn diverging(low: impl Into<String>, high: impl Into<String>) -> Shading {
        Shading::diverging(low, high)
    }
    fn sequential(low: impl Into<String>, high: impl Into<String>) -> Shading {
        Shading::sequential(low, high)
    }
}

fn sheet() {
    implements!(Sheet: Clone, Debug, PartialEq, AutoTraits);
    let _: fn(Sheet, usize) -> Sheet = Sheet::columns;
    fn new(panels: impl IntoIterator<Item = Panel>) -> Sheet {
        Sheet::new(panels)
    }
    fn key(this: Sheet, colour: Colour, meaning: impl Into<String>) -> Sheet {
        Sheet::key(this, colour, meaning)
    }
}
