use super::made_up::{archive, ods, xlsx};
use super::sheets;

/// The first sheet as CSV, or the error.
fn outcome(bytes: &[u8]) -> String {
    match sheets(bytes) {
        Ok(mut sheets) => sheets.remove(0).csv,
        Err(fault) => fault.of_file("book").to_string(),
    }
}

#[test]
fn cells_keep_their_rows_and_are_written_as_they_were_typed() {
    let rows = r#"<row r="2"><c r="B2" t="inlineStr"><is><t>Roll&#10;1</t></is></c></row>
        <row r="3"><c r="A3"><v>6.64231E5</v></c><c r="C3"><v>1.4</v></c><c r="D3" s="1"><v>46144</v></c></row>
        <row r="900000"><c r="XFD900000" s="1"/></row>"#;
    assert_eq!(outcome(&xlsx(rows)), "\"\"\n,Roll 1\n664231,,\"1,4\",2026-05-02\n");
}

#[test]
fn a_far_off_cell_costs_only_the_cells_before_it_in_its_row() {
    let cell = |row: u32| format!(r#"<row r="{row}"><c r="XFD{row}"><v>1</v></c></row>"#);
    assert_eq!(outcome(&xlsx(&cell(100_000))).lines().count(), 100_000);
    let many: String = (1..700).map(cell).collect();
    assert!(outcome(&xlsx(&many)).contains("the limit for a workbook is 10 million cells"));
}

#[test]
fn repeats_count_towards_the_limits_unless_they_are_empty() {
    let rows = |down: u32, across: u32, text: &str| {
        let kind = if text.is_empty() { "" } else { r#"office:value-type="string""# };
        format!(
            r#"<table:table-row table:number-rows-repeated="{down}"><table:table-cell
            table:number-columns-repeated="{across}" {kind}>{text}</table:table-cell></table:table-row>"#
        )
    };
    let padded = rows(2, 2, "6") + &rows(1_000_000, 16_000, "");
    assert_eq!(outcome(&ods(&padded)), "6,6\n6,6\n");
    for (rows, limit) in [
        (rows(1_000_000, 90, "6"), "10 million cells"),
        (padded + &rows(1, 90, "6"), "10 million cells"),
        (rows(1000, 100, &"6".repeat(30_000)), "250 MB"),
    ] {
        assert!(outcome(&ods(&rows)).contains(limit), "{limit}");
    }
}

#[test]
fn an_archive_is_held_to_the_sizes_that_it_states() {
    let stating = |size: u32| {
        let mut bytes = archive(&[("xl/workbook.xml", &" ".repeat(10_000))]);
        let entry = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
        bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        outcome(&bytes)
    };
    assert!(stating(300 << 20).contains("250 MB once it is unpacked"));
    assert!(stating(10).starts_with("book cannot be read as a workbook"));
}

#[test]
fn what_only_begins_like_a_workbook_is_refused() {
    for bytes in [&xlsx("")[..200], &archive(&[("word/document.xml", "")]), b"\xd0\xcf\x11\xe0"] {
        assert!(outcome(bytes).starts_with("book cannot be read as a workbook"));
    }
}
