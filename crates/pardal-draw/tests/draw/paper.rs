//! Charts for a printed column.

use ab_glyph::{Font as _, FontRef, GlyphId};
use pardal_draw::{Axis, Chart, Intervals, Measure};

use crate::gallery::gallery;

/// 8.4 cm.
const COLUMN: f64 = 238.11;

/// The lines of an SVG's text, each with its size in points.
fn texts(svg: &str) -> Vec<(String, f64)> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let number = |text: &str| text.trim_end_matches("pt").parse::<f64>().unwrap();
    let root = document.root_element();
    let units = number(
        root.attribute("viewBox")
            .unwrap()
            .split(' ')
            .nth(2)
            .unwrap(),
    );
    let scale = number(root.attribute("width").unwrap()) / units;
    let line = |node: roxmltree::Node| {
        let size = number(node.attribute("font-size")?);
        Some((node.text()?.trim().to_owned(), size * scale))
    };
    document.descendants().filter_map(line).collect()
}

/// The content of each compressed stream of a PDF file.
fn streams(pdf: &[u8]) -> Vec<Vec<u8>> {
    let starts = (0..pdf.len()).filter(|&at| pdf[..at].ends_with(b"\nstream\n"));
    let inflate = |at| miniz_oxide::inflate::decompress_to_vec_zlib(&pdf[at..]).ok();
    starts.filter_map(inflate).collect()
}

#[test]
fn every_chart_fits_the_column_with_text_of_seven_points() {
    let charts = gallery()
        .into_iter()
        .filter(|(name, _)| name.contains('-') || name == "histogram");
    for (name, chart) in charts {
        for width in [142.0, COLUMN, 500.0] {
            let figure = chart.for_paper(width);
            assert_eq!(figure.size()[0], width);
            let texts = texts(&figure.svg());
            assert!(texts.len() > 5, "{name}");
            for (text, size) in texts {
                assert!(
                    (7.0..8.0).contains(&size),
                    "{name} in {width}: {text} has {size}"
                );
                assert_ne!(text, chart.title());
            }
        }
        if let Some(folder) = std::env::var_os("PARDAL_GALLERY") {
            let file = std::path::Path::new(&folder).join(format!("{name}.pdf"));
            std::fs::create_dir_all(folder).unwrap();
            std::fs::write(file, chart.for_paper(COLUMN).pdf()).unwrap();
        }
    }
}

#[test]
fn a_matrix_too_wide_for_its_names_numbers_them() {
    let (_, chart) = gallery()
        .into_iter()
        .find(|(name, _)| name == "matrix-many")
        .unwrap();
    assert!(chart.figure_within(360).size()[0] <= 360);
    let texts = texts(&chart.for_paper(COLUMN).svg());
    let named = texts
        .iter()
        .position(|(text, _)| text == "mcts:iterations=1000");
    assert_eq!(texts[named.unwrap() - 1].0, "20");
}

#[test]
fn a_narrow_matrix_keeps_columns_that_are_numbers_themselves() {
    let columns = (0..10).map(|column| format!("{column}00–{column}99"));
    let mut plot = pardal_draw::Matrix::new(
        ["mcts:iterations=1000"],
        columns,
        pardal_draw::Shading::sequential("", ""),
    );
    plot.set([0, 0], 1.0, "100%", "");
    let svg = Chart::new("", plot).figure_within(320).svg();
    assert!(svg.contains("900–999") && !svg.contains("\n2\n"));
}

fn bar(name: &str) -> Chart {
    let plot = Intervals::bars(Axis::percent(""), [name]).series("", [Some(Measure::exact(0.5))]);
    Chart::new("Scores", plot)
        .subtitle("Of one agent")
        .note("A note.")
}

#[test]
fn the_words_go_into_the_caption() {
    let figure = bar("名a").for_paper(COLUMN);
    assert_eq!(figure.caption(), "Scores. Of one agent. A note.");
    assert_eq!(String::from_iter(figure.unset_letters()), "名");
}

#[test]
fn a_pdf_holds_the_letters_that_it_uses_and_says_what_they_are() {
    let pdf = bar("é").for_paper(COLUMN).pdf();
    assert_eq!(pdf, bar("é").for_paper(COLUMN).pdf());
    let text = String::from_utf8_lossy(&pdf);
    assert!(text.starts_with("%PDF-1.4") && text.contains("/MediaBox [0 0 238.11 "));
    assert_eq!(text.matches("/FontFile2").count(), 1);
    // The first glyph after the one for missing letters is that of the axis's 0.
    assert!(text.contains("<0001> <0030>") && text.contains("<00E9>"));

    let is_font = |stream: &&Vec<u8>| stream.starts_with(&[0, 1, 0, 0]);
    let streams = streams(&pdf);
    let font = FontRef::try_from_slice(streams.iter().find(is_font).unwrap()).unwrap();
    let whole = FontRef::try_from_slice(dejavu::sans::regular()).unwrap();
    let [found, wanted] = [font.outline(GlyphId(1)), whole.outline(whole.glyph_id('0'))];
    assert_eq!(found.unwrap().bounds, wanted.unwrap().bounds);
    assert!(pdf.len() < 20_000, "{}", pdf.len());
}

/// Readers differ on whether they paint a line of no length, and pdf.js does not.
#[test]
fn a_pdf_has_every_disc_as_a_filled_curve_and_no_line_without_length() {
    let mut discs = 0;
    for (name, chart) in gallery() {
        let figure = chart.for_paper(COLUMN);
        let mut texts = (streams(&figure.pdf()).into_iter())
            .map(|it| String::from_utf8_lossy(&it).into_owned());
        let page = texts.find(|text| text.contains(" cm\nq\n")).unwrap();
        let steps = Vec::from_iter(page.lines());
        for stroke in steps.windows(3).filter(|steps| steps[2] == "S") {
            assert_ne!(
                stroke[0].strip_suffix('m'),
                stroke[1].strip_suffix('l'),
                "{name}"
            );
        }
        let circles = figure.svg().matches("<circle").count();
        assert_eq!(page.matches(" c\nf\n").count(), circles, "{name}");
        discs += circles;
    }
    assert!(discs > 0);
}
