//! Tables and charts as the page's template takes them, within the page's limit of size.

use serde::Serialize;

use crate::output::NamedChart;
use crate::table::Table;

/// The room for a chart on a small phone.
const PHONE_WIDTH: u32 = 360;

/// A chart too wide for the screen shrinks to this share of its size, and then scrolls.
const SMALLEST_SCALE: f64 = 0.78;

/// What a cell takes besides its text.
const CELL_BYTES: usize = 26;

#[derive(Serialize)]
pub(super) struct TableBlock<'a> {
    name: &'a str,
    title: &'a str,
    note: &'a str,
    /// Each column's heading, and whether it holds text.
    columns: Vec<(&'a str, bool)>,
    /// Each cell's text and the number to sort it by. Without rows the page points to the files.
    rows: Vec<Vec<(String, Option<f32>)>>,
}

impl<'a> TableBlock<'a> {
    pub fn new(table: &'a Table) -> TableBlock<'a> {
        let row = |row: usize| {
            let values = table.shown().map(|column| &column.values[row]);
            values
                .map(|value| {
                    (
                        value.to_string(),
                        value.number().map(|number| number as f32),
                    )
                })
                .collect()
        };
        TableBlock {
            name: &table.name,
            title: &table.title,
            note: &table.note,
            columns: table
                .shown()
                .map(|column| (column.heading.as_str(), column.is_text()))
                .collect(),
            rows: (0..table.rows()).map(row).collect(),
        }
    }

    /// No fewer than the rows take in the page.
    fn bytes(&self) -> usize {
        let cell = |(text, number): &(String, Option<f32>)| {
            let escapes = text
                .matches(['<', '>', '&', '"', '\'', '/', ':', ','])
                .count();
            let markup = number.map_or(0, |number| f64::from(number).to_string().len())
                + 15 * text.matches(" (").count();
            CELL_BYTES + text.len() + 5 * escapes + markup
        };
        self.rows.iter().flatten().map(cell).sum()
    }
}

#[derive(Serialize)]
struct Drawing {
    svg: String,
    least_width: u32,
}

#[derive(Serialize)]
pub(super) struct ChartBlock<'a> {
    name: &'a str,
    title: &'a str,
    /// Without it the page points to the files.
    wide: Option<Drawing>,
    /// The same chart laid out for a phone, if that makes it narrower.
    narrow: Option<Drawing>,
}

impl<'a> ChartBlock<'a> {
    pub fn new(NamedChart { name, chart }: &'a NamedChart) -> ChartBlock<'a> {
        let [wide, narrow] =
            [chart.figure(), chart.figure_within(PHONE_WIDTH)].map(|figure| Drawing {
                svg: figure.svg(),
                least_width: (f64::from(figure.size()[0]) * SMALLEST_SCALE) as u32,
            });
        let narrow = (narrow.least_width < wide.least_width).then_some(narrow);
        ChartBlock {
            name,
            title: chart.title(),
            wide: Some(wide),
            narrow,
        }
    }
}

/// The bytes that are still free.
pub(super) struct Allowance(pub usize);

/// A part of the page that can be left out.
enum Optional<'a, 'b> {
    Rows(&'b mut TableBlock<'a>),
    Drawing(&'b mut Option<Drawing>),
}

impl Optional<'_, '_> {
    fn bytes(&self) -> usize {
        match self {
            Optional::Rows(table) => table.bytes(),
            Optional::Drawing(drawing) => drawing.as_ref().map_or(0, |drawing| drawing.svg.len()),
        }
    }
}

impl Allowance {
    /// Keeps as many tables and charts as fit, the smallest first, and then the layouts for phones.
    pub fn fill(&mut self, tables: Vec<&mut Vec<TableBlock>>, charts: Vec<&mut Vec<ChartBlock>>) {
        let drawings = charts.into_iter().flatten().map(|chart| {
            (
                Optional::Drawing(&mut chart.wide),
                Optional::Drawing(&mut chart.narrow),
            )
        });
        let (mut main, for_phones): (Vec<_>, Vec<_>) = drawings.unzip();
        main.extend(tables.into_iter().flatten().map(Optional::Rows));
        for mut parts in [main, for_phones] {
            parts.sort_by_cached_key(Optional::bytes);
            for part in parts {
                match (self.0.checked_sub(part.bytes()), part) {
                    (Some(left), _) => self.0 = left,
                    (None, Optional::Rows(table)) => table.rows.clear(),
                    (None, Optional::Drawing(drawing)) => *drawing = None,
                }
            }
        }
    }
}
