//! Ranges are true of the file however it was saved.

use super::{Edit, Outline, Source};

const TEXT: &str = "// 棋盘\nmain() {\n    puts(\"赢\"); f(1);\n}\nstatic f(n) { return 1; }\n";

type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;

#[test]
fn an_edit_changes_its_own_bytes_and_no_others() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    let ways: [Save; 6] = [
        &|text| text.into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        &|text| encoding_rs::GBK.encode(&text.replace('\n', "\r\n")).0.into(),
        &|text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        &|text| utf16(text, u16::to_be_bytes),
    ];
    for save in ways {
        let (source, mut edits) = (Source::new("a.c", save(TEXT)), Vec::new());
        assert_eq!(source.whole(), TEXT);
        source.walk(|node, _| {
            if node.kind() == "number_literal" {
                edits.push(Edit::new(node.byte_range(), "2\n+ 3"));
            }
        });
        assert_eq!(source.edited(&edits).saved(), save(&TEXT.replace('1', "2\n+ 3")));
    }
}

#[test]
fn functions_of_old_c_are_found_in_their_places() {
    let source = Source::new("a.c", TEXT.into());
    let outline = Outline::of([&source]);
    let lines: Vec<_> =
        outline.functions.iter().map(|(name, function)| (&**name, source.line_of(function.name).line)).collect();
    assert_eq!(lines, [("f", 5), ("main", 2)]);
    assert!(outline.reached().contains("f"));
}
