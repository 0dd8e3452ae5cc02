//! Each kind repairs its own example.

use std::sync::Arc;

use super::kinds::{Method, TABLE};
use super::{Candidate, Chain, Kind, candidates, reword};
use crate::program::source::{Edit, Source};
#[cfg(target_os = "linux")]
use crate::program::toolchain::Program;

fn program(body: &str) -> Source {
    let text = format!(
        "int f();\nint g(int a, int b) {{\n{body}\n}}\nint f() {{ return 0; }}\nint main(void) {{ return g(1, 2); }}\n"
    );
    Source::new("a.c", format!("#include <stdio.h>\n{text}").into())
}

#[test]
fn each_kind_of_play_offers_the_repair_of_its_example() {
    for (kind, row) in TABLE.iter().filter(|(_, row)| matches!(row.method, Method::Play(..))) {
        let [wrong, right] = row.example.map(program);
        let offered: Vec<_> = candidates(&wrong, |other, _| other == *kind, |_| true)
            .iter()
            .map(|candidate| wrong.edited(&candidate.edits).whole().into_owned())
            .collect();
        assert!(offered.contains(&right.whole().into_owned()), "{kind:?}: {offered:#?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn each_kind_for_the_compiler_repairs_its_example() {
    crate::program::toolchain::tests::with_toolchain(&["gcc"], |toolchain| {
        for (kind, row) in TABLE.iter().filter(|(_, row)| matches!(row.method, Method::Compiler)) {
            let [wrong, right] = row.example.map(program).map(Arc::new);
            let error = Program::compile(toolchain, std::slice::from_ref(&wrong)).err().unwrap();
            let chains = super::make_compile(toolchain, &[wrong], &error, 2).chains;
            assert_eq!(
                chains.first().map(|chain| (chain.made[0].kind, chain.source.whole())),
                Some((*kind, right.whole()))
            );
        }
    });
}

#[test]
#[cfg(target_os = "linux")]
fn an_edit_that_compiles_but_makes_no_sense_is_no_repair() {
    crate::program::toolchain::tests::with_toolchain(&["gcc"], |toolchain| {
        for body in ["if (a >= Z) f();", "return a * pi;", "switch (a) { case \"-\": f(); }"] {
            let wrong = [Arc::new(program(body))];
            let error = Program::compile(toolchain, &wrong).err().unwrap();
            let chains = super::make_compile(toolchain, &wrong, &error, 2).chains;
            assert_eq!(chains.first().map(|chain| chain.source.whole()), None);
        }
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_schema_does_what_each_candidate_does_when_built_alone() {
    let text = "#include <stdio.h>\nint main(void) {\n    int a = 0, b = 1;\n    for (int i = 0; i < 3; i++) {a++;b += a;}\n    \
                if (a > b) { int c = 2; a = c; b--; }\n    if (a < b) // more\n b += 2;\n    for (int i = 0;i < b;i++) a++;\n    printf(\"%d %d\", a, b);\n}\n";
    crate::program::toolchain::tests::with_toolchain(&["gcc"], |toolchain| {
        let chain = Chain::new(&[Arc::new(Source::new("a.c", text.into()))]);
        let all = candidates(
            &chain.source,
            |kind, _| [Kind::Braces, Kind::Order, Kind::Negation, Kind::MissingCondition].contains(&kind),
            |_| true,
        );
        let run = |program: Program| program.run(b"", crate::program::toolchain::tests::LIMITS).unwrap();
        let in_schema = super::schema::programs(toolchain, &chain, &all.iter().collect::<Vec<_>>());
        let runs = all.iter().zip(in_schema).map(|(candidate, program)| (candidate, run(program.unwrap()).output));
        // One that loops for ever prints nothing.
        let ended: Vec<_> = runs.filter(|(_, output)| !output.is_empty()).collect();
        assert!(ended.len() > 20);
        for (candidate, output) in ended {
            let edited = chain.edited(&candidate.edits);
            let alone = Program::compile(toolchain, &edited.sources()).ok().unwrap();
            assert_eq!(output, run(alone).output, "{}", edited.source.whole());
        }
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_candidate_that_does_not_compile_costs_no_other_its_place() {
    crate::program::toolchain::tests::with_toolchain(&["gcc"], |toolchain| {
        let chain = Chain::new(&[Arc::new(program(r#"long n = a; puts("ab" + n);"#))]);
        let all = candidates(&chain.source, |kind, _| kind == Kind::Arithmetic, |_| true);
        let programs = super::schema::programs(toolchain, &chain, &all.iter().collect::<Vec<_>>());
        let built: Vec<_> =
            all.iter().zip(programs).map(|(candidate, built)| (&*candidate.edits[0].with, built.is_some())).collect();
        assert_eq!(built, [(&b"-"[..], true), (b"*", false)]);
    });
}

#[test]
#[cfg(target_os = "linux")]
fn any_text_of_a_line_may_lack_either_quote() {
    crate::program::toolchain::tests::with_toolchain(&["gcc"], |toolchain| {
        let right = program(r#"printf("%s %s|", "a", a ? "bb" : "__");"#);
        for at in (0..right.text().len()).filter(|&at| right.text()[at] == b'"') {
            let wrong = [Arc::new(right.edited(&[Edit::new(at..at + 1, "")]))];
            let error = Program::compile(toolchain, &wrong).err().unwrap();
            let chains = super::make_compile(toolchain, &wrong, &error, 2).chains;
            assert!(chains.iter().any(|chain| chain.source.text() == right.text()), "{}", wrong[0].whole());
        }
    });
}

#[test]
fn a_message_keeps_its_formats_and_is_mended_wherever_it_is_printed() {
    for (texts, [wrong, right]) in [
        (["Helo 1", "Hello 1"], Kind::Message.row().example),
        (["\n7:0", "\nIt is 7 - 0"], [r#"printf("\n%d:%d", a, b);"#, r#"printf("\nIt is %d - %d", a, b);"#]),
        (["P1 go:", "P1 go: "], [r#"puts("P1 go:"); puts("No! P2 go:");"#, r#"puts("P1 go: "); puts("No! P2 go: ");"#]),
        (["up to 5", "up to 6"], [r#"puts("up to 5");"#, r#"puts("up to 6");"#]),
    ] {
        let source = program(wrong);
        let [actual, expected] = texts.map(str::as_bytes);
        let candidate = reword(&source, actual, expected, Some(4)).unwrap();
        assert_eq!(source.edited(&candidate.edits).whole(), program(right).whole());
    }
}

#[test]
fn later_edits_find_their_places_in_the_original() {
    let edit = |range, with: &str| Candidate::new(Kind::Message, vec![Edit::new(range, with)]);
    let chain = Chain::new(&[Arc::new(Source::new("a.c", b"one two three".into()))]);
    let chain = chain
        .then(&edit(4..7, "2"))
        .and_then(|chain| chain.then(&edit(0..3, "first"))?.then(&edit(8..13, "3")))
        .unwrap();
    assert_eq!((&*chain.source.whole(), chain.made[2].span()), ("first 2 3", 8..13));
    assert!(chain.then(&edit(1..2, "")).is_none());
}
