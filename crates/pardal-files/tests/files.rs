//! Reading and replacing whole files.

use std::fs;
use std::io::{self, Write};

use pardal_files::{read_text, replace_file};

#[test]
fn text_reads_the_same_in_each_encoding_and_damage_is_placed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let read = |bytes: Vec<u8>| {
        fs::write(&file, bytes).unwrap();
        read_text(file.path())
    };
    let marked = "\u{feff}é\r\n🐆\rb";
    let utf16 =
        |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in [
        marked.into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(read(bytes).unwrap(), "é\n🐆\nb");
    }
    let message = read(b"a\r\nb\xe9\n".into()).unwrap_err().to_string();
    assert!(message.contains("line 2 is not UTF-8"), "{message}");
}

#[test]
fn a_file_is_replaced_whole_with_the_usual_permissions_and_nothing_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let [path, neighbour] = ["a.csv", "a.csv.partial"].map(|name| folder.path().join(name));
    fs::write(&neighbour, "mine").unwrap();
    replace_file(&path, |file| file.write_all(b"old")).unwrap();
    let failed = replace_file(&path, |file| {
        file.write_all(b"half")?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert!(failed.is_err());
    let [own, usual] = [&path, &neighbour].map(|path| path.metadata().unwrap().permissions());
    assert_eq!(own, usual);
    let texts = [path, neighbour].map(|path| fs::read_to_string(path).unwrap());
    assert_eq!(texts, ["old", "mine"]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_table_reads_the_same_with_any_line_ends_and_knows_a_cut_row() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (mark, end, last) in [
        ("", "\n", "\n"),
        ("\u{feff}", "\r\n", ""),
        ("", "\r", "\r\n"),
        ("\u{feff}", "\n", ""),
    ] {
        std::fs::write(&file, format!("{mark}a,b{end}1,2{end}{end}3,4{last}")).unwrap();
        let (mut table, mut rows) = (
            pardal_files::CsvFile::open(file.path(), &["a", "b"], 2).unwrap(),
            Vec::new(),
        );
        while table.advance().unwrap() {
            let place = table.error("").to_string();
            rows.push(format!(
                "{} {} {}",
                table.text(1),
                table.is_cut(),
                place.rsplit(", ").next().unwrap()
            ));
        }
        assert_eq!(
            rows,
            [
                "2 false line 2: ".to_owned(),
                format!("4 {} line 4: ", last.is_empty())
            ]
        );
    }
}

#[test]
fn no_row_of_a_table_is_lost_in_silence() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let count = |rows: &[u8]| -> pardal_core::Result<usize> {
        fs::write(&file, [b"a,b,note\n", rows].concat()).unwrap();
        let (mut table, mut count) = (pardal_files::CsvFile::open(file.path(), &["a", "b"], 2)?, 0);
        while table.advance()? {
            count += 1;
        }
        Ok(count)
    };
    let notes = b"1,2,\"two\nlines, \"\"so\"\", 2\"\r\n\n3,4,\n\"5\r\n\",6,\"\n\"";
    assert_eq!(count(notes).unwrap(), 3);
    for (rows, cause) in [
        (&b"1,2,\"sharp\n3,4,\n5,6,\n"[..], "is not closed"),
        (b"1,2,\"sharp\n3,4,\"dull\n5,6,\n", "is not closed"),
        (b"1,2,\"sharp\n3,4\n", "is not closed"),
        (b"\"1,2,x\n\"3\",4,y\n", "is not closed"),
        (b"1,2,\"sharp\n\"x,y\",4,\n", "is not closed"),
        (b"1,2,\n3,4,Ren\xe9", "line 3: this is not UTF-8"),
    ] {
        let error = count(rows).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
