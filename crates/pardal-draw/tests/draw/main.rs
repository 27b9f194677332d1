//! Every kind of chart, with few, many, long and hostile labels. Set `PARDAL_GALLERY` to a folder
//! to keep the pictures and look at them.

mod gallery;
mod paper;

use std::io::Cursor;

use gallery::{HOSTILE, gallery};
use pardal_draw::{
    Axis, Chart, Figure, Histogram, Intervals, LinePoint, Lines, Matrix, Measure, Panels, Shading,
    palette,
};

/// The lines of text of a figure's SVG, which must be well-formed.
fn texts(figure: &Figure) -> Vec<String> {
    let svg = figure.svg();
    assert!(!svg.contains("NaN"));
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document
        .descendants()
        .filter(|node| node.has_tag_name("text"));
    texts
        .map(|node| node.text().unwrap().trim().to_owned())
        .collect()
}

fn pixels(figure: &Figure) -> (usize, Vec<[u8; 3]>) {
    let mut reader = png::Decoder::new(Cursor::new(figure.png()))
        .read_info()
        .unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    (width, bytes.as_chunks().0.to_vec())
}

#[test]
fn nothing_runs_off_the_edge() {
    for (name, chart) in gallery() {
        for (layout, figure) in [
            ("page", chart.figure()),
            ("phone", chart.figure_within(360)),
        ] {
            if let Some(folder) = std::env::var_os("PARDAL_GALLERY") {
                std::fs::create_dir_all(&folder).unwrap();
                for extension in ["svg", "png"] {
                    let file = format!("{name}-{layout}.{extension}");
                    figure
                        .save(&std::path::Path::new(&folder).join(file))
                        .unwrap();
                }
            }
            let (width, pixels) = pixels(&figure);
            let rim = |&(index, _): &(usize, _)| {
                !(8..width - 8).contains(&(index % width))
                    || !(8 * width..pixels.len() - 8 * width).contains(&index)
            };
            assert!(
                pixels
                    .iter()
                    .enumerate()
                    .filter(rim)
                    .all(|(_, pixel)| *pixel == [255; 3]),
                "{name} on a {layout}"
            );
            assert!(pixels.iter().any(|pixel| pixel[0] < 60), "{name} is blank");
        }
    }
}

#[test]
fn names_stay_whole_and_stay_text() {
    let squeezed = |text: &str| text.replace(' ', "");
    for (name, chart) in gallery().iter().filter(|(name, _)| name.ends_with("long")) {
        let figure = chart.figure();
        assert!(
            squeezed(&texts(&figure).concat()).contains(&squeezed(HOSTILE)),
            "{name}"
        );
        assert!(!figure.svg().contains("<b>"), "{name}");
    }
}

#[test]
fn a_bar_is_as_long_as_its_value() {
    let painted = |value| {
        let plot = Intervals::bars(Axis::percent("").range(0.0, 1.0), ["a"])
            .series("", [Some(Measure::exact(value))]);
        let (_, pixels) = pixels(&Chart::new("", plot).figure());
        pixels
            .iter()
            .filter(|&&pixel| pixel == palette::tint(palette::BLUE, 0.8))
            .count() as f64
    };
    assert!((painted(0.9) / painted(0.3) - 3.0).abs() < 0.02);
}

#[test]
fn empty_and_senseless_data_still_give_a_figure() {
    let none: [&str; 0] = [];
    let wild = [f64::NAN, f64::INFINITY, 0.0, -1.0, 1e300, 5.0];
    let points = wild
        .map(|value| LinePoint::new(value, Measure::between(value, f64::NEG_INFINITY, f64::NAN)));
    let measures = wild.map(|value| Some(Measure::exact(value)));
    for chart in [
        Chart::new("x\u{1}", Panels::new([])),
        Chart::new("x", Matrix::new(none, none, Shading::sequential("", ""))),
        Chart::new("x", Histogram::new(Axis::whole(""), Axis::percent(""))),
        Chart::new(
            "x",
            Lines::new(Axis::log(""), Axis::linear("")).series("", points),
        ),
        Chart::new(
            "x",
            Intervals::bars(Axis::log("").range(0.0, 0.0), ["a"; 7]).series("", measures),
        ),
    ] {
        assert_eq!(texts(&chart.figure())[0], "x");
        assert!(pixels(&chart.figure()).0 < 2000);
    }
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let figure = gallery()[0].1.figure();
    figure.save(&folder.path().join("a.PNG")).unwrap();
    assert_eq!(
        std::fs::read(folder.path().join("a.PNG")).unwrap(),
        figure.png()
    );
    let error = figure.save(&folder.path().join("a.jpg")).unwrap_err();
    assert!(error.to_string().contains(".svg, .png or .pdf"));
}
