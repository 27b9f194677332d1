//! A table that is written as CSV for programs and in several forms for readers.

mod latex;
mod plain;
mod value;

pub(crate) use latex::caption;
use pardal_core::Side;
use pardal_stats::Estimate;
pub(crate) use plain::wrap;
pub(crate) use value::{Value, counted, estimate_text, grouped, percent, percent_range, signed};

use crate::Subject;

/// Columns of values. A column is in the CSV file if it has a key, and is shown to readers if it
/// has a heading.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// The stem of its file names.
    pub name: String,
    pub title: String,
    /// What a reader must know: whose results these are, and how they were counted.
    pub note: String,
    columns: Vec<Column>,
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    key: &'static str,
    pub heading: String,
    pub values: Vec<Value>,
}

impl Column {
    pub fn is_text(&self) -> bool {
        self.values
            .iter()
            .all(|value| matches!(value, Value::Text(_)))
    }
}

/// A [`Table`] that is given its columns one by one, each as a function of a row.
pub(crate) struct TableBuilder<'a, Row> {
    rows: &'a [Row],
    columns: Vec<Column>,
}

impl<'a, Row> TableBuilder<'a, Row> {
    /// Adds a column. Either `key` or `heading` may be empty.
    pub fn column<V: Into<Value>>(
        mut self,
        key: &'static str,
        heading: impl Into<String>,
        value: impl Fn(&'a Row) -> V,
    ) -> Self {
        let values = self.rows.iter().map(|row| value(row).into()).collect();
        self.columns.push(Column {
            key,
            heading: heading.into(),
            values,
        });
        self
    }

    /// Adds the columns that say whose row each is. `role` heads that of the side.
    pub fn subjects(self, role: &str, subject: fn(&Row) -> &Subject) -> Self {
        self.column("game", "", |row| subject(row).game.as_str())
            .column("agent", "Agent", |row| subject(row).agent.as_str())
            .column("side", "", |row| {
                subject(row).side.map_or("both", Side::name)
            })
            .column("role", role, |row| subject(row).role.as_str())
    }

    /// Adds a column that readers are spared while it holds only zeros.
    pub fn column_unless_zero<V: Into<Value>>(
        self,
        key: &'static str,
        heading: impl Into<String>,
        value: impl Fn(&'a Row) -> V,
    ) -> Self {
        let mut built = self.column(key, heading, value);
        if let Some(column) = built.columns.last_mut()
            && column
                .values
                .iter()
                .all(|value| value.number().unwrap_or(0.0) == 0.0)
        {
            column.heading.clear();
        }
        built
    }

    /// Adds an estimate: three columns of the CSV file, and one for readers.
    pub fn interval(
        self,
        [value, low, high]: [&'static str; 3],
        heading: impl Into<String>,
        unit: fn(f64) -> Value,
        estimate: impl Fn(&'a Row) -> Option<Estimate>,
    ) -> Self {
        self.column(value, "", |row| {
            estimate(row).map(|found| unit(found.value))
        })
        .column(low, "", |row| estimate(row).map(|found| unit(found.low)))
        .column(high, "", |row| estimate(row).map(|found| unit(found.high)))
        .column("", heading, |row| {
            estimate(row).map(|found| Value::estimate(found, unit))
        })
    }

    /// Shows the latest column before all other numbers. It must be one for readers only.
    pub fn foremost(mut self) -> Self {
        let first_number = self.columns.iter().position(|column| !column.is_text());
        self.columns[first_number.unwrap_or(0)..].rotate_right(1);
        self
    }

    pub fn finish(
        self,
        name: impl Into<String>,
        title: impl Into<String>,
        note: impl Into<String>,
    ) -> Table {
        Table {
            name: name.into(),
            title: title.into(),
            note: note.into(),
            columns: self.columns,
        }
    }
}

impl Table {
    pub fn of<Row>(rows: &[Row]) -> TableBuilder<'_, Row> {
        TableBuilder {
            rows,
            columns: Vec::new(),
        }
    }

    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.values.len())
    }

    /// The columns that readers see.
    pub fn shown(&self) -> impl Iterator<Item = &Column> {
        self.columns
            .iter()
            .filter(|column| !column.heading.is_empty())
    }

    /// One CSV file of tables that have the same keys.
    pub fn csv<'a>(tables: impl IntoIterator<Item = &'a Table>) -> Vec<u8> {
        const IN_MEMORY: &str = "memory takes rows of one length";
        let mut writer = csv::Writer::from_writer(Vec::new());
        for (index, table) in tables.into_iter().enumerate() {
            let columns = || table.columns.iter().filter(|column| !column.key.is_empty());
            if index == 0 {
                writer
                    .write_record(columns().map(|column| column.key))
                    .expect(IN_MEMORY);
            }
            for row in 0..table.rows() {
                writer
                    .write_record(columns().map(|column| column.values[row].csv()))
                    .expect(IN_MEMORY);
            }
        }
        writer.into_inner().expect(IN_MEMORY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table() -> Table {
        let rows = [
            ("<b>=1+1, \"x\" & 100%_é", pardal_stats::wilson(1, 2)),
            ("[a|b]--名", None),
        ];
        Table::of(&rows)
            .column("agent", "Agent", |row| row.0)
            .column_unless_zero("forfeits", "Forfeits", |_| 0_u64)
            .interval(["rate", "low", "high"], "Win rate", Value::Percent, |row| {
                row.1
            })
            .finish("rates", "Rates", "A note.")
    }

    #[test]
    fn csv_has_every_key_and_leaves_the_undefined_empty() {
        let expected = "agent,forfeits,rate,low,high\n\
            \"<b>=1+1, \"\"x\"\" & 100%_é\",0,0.5,0.0945312057,0.9054687943\n[a|b]--名,0,,,\n";
        assert_eq!(String::from_utf8(Table::csv([&table()])).unwrap(), expected);
    }

    #[test]
    fn names_stay_text_in_markdown_and_latex() {
        let (markdown, latex) = (table().markdown(), table().latex());
        assert!(
            markdown.contains(r#"| &lt;b&gt;=1+1, "x" &amp; 100%\_é | 50.0% (9.5–90.5) |"#),
            "{markdown}"
        );
        assert!(markdown.contains(r"| \[a\|b\]--名"), "{markdown}");
        assert!(
            latex.contains(r"\textless{}b\textgreater{}=1+1, \texttt{\char34}x\texttt{\char34} \& 100\%\_é & 50.0\% (9.5--90.5) \\"),
            "{latex}"
        );
        assert!(
            latex.contains(r"{[}a\textbar{}b{]}-{}-名 & -- \\"),
            "{latex}"
        );
    }

    #[test]
    fn a_wide_latex_table_is_grouped_and_a_long_one_breaks_across_pages() {
        let latex = |count: u64| {
            let rows: Vec<u64> = (0..count).collect();
            let name = |row: &u64| format!("{}{}", "long:".repeat(9), row / 3);
            let table = Table::of(&rows)
                .column("", "A", name)
                .column("", "B", name)
                .column("", "Wins", |&row| row);
            table.finish("t", "T", "").latex()
        };
        assert_eq!(latex(6).matches("\\multicolumn{2}").count(), 2);
        assert!(!latex(6).contains("longtable") && latex(30).contains("\\begin{longtable}"));
    }

    #[test]
    fn columns_line_up_in_a_terminal() {
        let expected = "Agent                          Win rate\n\
                        <b>=1+1, \"x\" & 100%_é  50.0% (9.5–90.5)\n\
                        [a|b]--名                             –\n";
        assert_eq!(table().text(""), expected);
    }
}
