//! Each kind repairs its own example.

use std::sync::Arc;

use super::kinds::{Method, TABLE};
use super::output::{self, Expected};
use super::{Budget, Candidate, Chain, Kind, candidates, reword, unused};
use crate::program::source::{Edit, Source};
#[cfg(target_os = "linux")]
use crate::program::toolchain::{Program, Toolchain};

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

/// What the kinds of output make of a function's body, if its tests are these inputs and outputs.
fn output_edits(body: &str, tests: &[(&str, &str)]) -> Vec<(Kind, String)> {
    let expected = Expected::new(tests.iter().map(|(input, output)| (input.as_bytes(), output.as_bytes())));
    let source = program(body);
    let made = |candidate: &Candidate| (candidate.kind, source.edited(&candidate.edits).whole().into_owned());
    output::candidates(&source, &expected).iter().map(made).collect()
}

#[test]
fn each_kind_of_output_offers_the_repair_of_its_example() {
    let tests = [("1", "Hello 1\nNext: 1 2\n1.50\n"), ("2", "Hello 2\nNext: 2 3\n2.25\n")];
    for (kind, row) in TABLE.iter().filter(|(_, row)| matches!(row.method, Method::Output(_))) {
        let [wrong, right] = row.example;
        let offered = output_edits(wrong, &tests);
        assert!(offered.contains(&(*kind, program(right).whole().into_owned())), "{kind:?}: {offered:#?}");
    }
}

#[test]
fn no_edit_of_the_output_writes_a_value() {
    let body = r#"puts("Type it"); if (a) printf("answer\n"); printf("is %d", b);"#;
    let tests = [("Ann", "Ann\n47\nonce\n"), ("ann", "Ann\n47\nyes\n"), ("Bo", "Bo\n47\nyes\n")];
    let offered = output_edits(body, &tests);
    assert!(offered.iter().any(|(_, text)| text.contains(r#"if (a) printf("yes\n")"#)));
    for value in ["47", "Ann", "Bo", "once", r#"puts("yes")"#] {
        assert_eq!(offered.iter().find(|(_, text)| text.contains(value)), None);
    }
}

#[test]
fn a_variable_goes_with_the_print_that_alone_read_it() {
    let [wrong, right] = Kind::UnusedVariable.row().example.map(program);
    let chain = Chain::new(&[Arc::new(wrong)]);
    let chain = chain.then_over(&output::candidates(&chain.source, &Expected::new([].into_iter()))[0]);
    assert_eq!(chain.then_over(&unused::left_by(&chain).unwrap()).source.whole(), right.whole());
}

#[test]
fn no_code_is_moved_to_after_the_last_print() {
    let source = Source::new("a.c", br#"int main(void) { int n = f(); n++; printf("%d", n); return 0; }"#.into());
    assert_eq!(candidates(&source, |kind, _| kind == Kind::Order, |_| true), []);
}

#[test]
fn no_edit_mixes_a_count_with_a_letter() {
    let source = program("char mark = 'X'; int key = getchar(); if (a > 2 * b) f();");
    let all = candidates(&source, |kind, _| [Kind::Variable, Kind::FixedNumber].contains(&kind), |_| true);
    let written: Vec<_> = all.iter().map(|candidate| String::from_utf8_lossy(&candidate.edits[0].with)).collect();
    assert!(
        written.len() > 1 && !written.iter().any(|text| text.contains("mark") || text.contains("key")),
        "{written:?}"
    );
}

/// The body with each edit of these kinds made.
fn offered(body: &str, kinds: &[Kind]) -> Vec<String> {
    let source = program(body);
    let all = candidates(&source, |kind, _| kinds.contains(&kind), |_| true);
    all.iter().map(|candidate| source.edited(&candidate.edits).whole().into_owned()).collect()
}

#[test]
fn no_edit_takes_a_loop_past_an_end_of_its_array() {
    let body = "char t[a][b]; for (int r = 0; r < a; r++) t[r][0]++; for (int c = 0; c < a; c++) t[0][c]++;";
    let all = offered(body, &[Kind::Bound, Kind::OffByOne]);
    let has = |code| all.iter().any(|text| text.contains(code));
    assert_eq!(["r <= a", "r = -1", "r = 1", "c <= a"].map(has), [false, false, true, true]);
}

#[test]
fn no_edit_allocates_again_and_an_argument_may_be_a_product() {
    let all = offered(
        "int *p; p = calloc(a * a, 4); while (f()) { h(p, a); }",
        &[Kind::Reset, Kind::MissingStatement, Kind::FixedNumber],
    );
    assert!(all.iter().all(|text| text.rfind("calloc") < text.find("while")), "{all:#?}");
    assert!(all.iter().any(|text| text.contains("h(p, a * a)")), "{all:#?}");
}

#[test]
fn a_statement_that_moves_is_indented_as_a_whole() {
    let all = offered("while (a) {\n    a--;\n}\nif (b)\n    f();", &[Kind::Braces]);
    assert!(all.iter().any(|text| text.contains("    a--;\n    if (b)\n        f();\n}")), "{all:#?}");
}

#[test]
fn no_edit_of_a_number_belies_its_name_or_undoes_itself() {
    let all = offered("\n#define ZERO 0\n#define LOW 0\nf(a + 1, ZERO, LOW);", &[Kind::OffByOne, Kind::MissingOne]);
    let has = |code| all.iter().any(|text| text.contains(code));
    assert_eq!(["ZERO 1", "LOW 1", "a + 1 - 1", "f(a,"].map(has), [false, true, false, true]);
}

#[test]
fn edits_that_have_become_one_keep_a_true_hint() {
    use Kind::*;
    assert_eq!(OffByOne.joined_with(OffByOne), OtherNumber);
    assert_eq!(MissingLineEnd.joined_with(LastItem), LastItem);
    assert_eq!(LastItem.joined_with(Separator), LastItem);
    assert_eq!(Separator.joined_with(Spacing), Separator);
}

#[test]
fn only_a_loop_that_does_no_work_is_taken_out() {
    assert_eq!(offered("for (;;) { puts(\"a\"); }", &[Kind::StrayLoop]).len(), 1);
    for body in [
        "while (1) { if (f()) break; }",
        "while (1) a = f();",
        "while (a--) puts(\"a\");",
        "for (;;) { while (1) f(); }",
    ] {
        assert_eq!(offered(body, &[Kind::StrayLoop]), [""; 0]);
    }
}

#[test]
fn making_candidates_stops_with_the_budget_and_keeps_only_sound_ones() {
    let source = program(&"int n = a + 1; if (n < b) b = n;".repeat(30));
    let all = candidates(&source, |_, _| true, |_| true);
    let mut budget = Budget::new(100_000, 0);
    let paid = budget.pay_for_steps(|| candidates(&source, |_, _| true, |_| true));
    assert!(!paid.is_empty() && paid.len() < all.len() && all.starts_with(&paid));
    assert_eq!(budget.spare(), 75_000);
}

/// Each candidate that compiles, with its variant of a schema.
#[cfg(target_os = "linux")]
fn in_schema(toolchain: &Toolchain, chain: &Chain, candidates: &[Candidate]) -> Vec<(Candidate, Program)> {
    let bench = super::Bench { toolchain, chain, rounds: super::schema::Rounds(12), jobs: 1 };
    bench.sift(candidates, 0, &mut Budget::new(1 << 30, 0), |entrants, _| {
        entrants.into_iter().map(|entrant| (entrant.candidate.clone(), entrant.program)).collect()
    })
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
fn slips_of_typing_and_of_declaring_are_made_to_compile() {
    let rows = [
        ("7    f();", "    f();"),
        ("int row 1 = a;\nreturn row1;", "int row1 = a;\nreturn row1;"),
        ("int total = a;\nreturn tot;", "int total = a;\nreturn total;"),
        ("int c,\nc = f();", "int c;\nc = f();"),
        ("x = f();\ny = x;", "int x;\nint y;\nx = f();\ny = x;"),
        ("if (a == '\"' b == 1) f();", "if (a == '\"' || b == 1) f();"),
        ("for (a = 0; b = 9; a < b; a++; b--)\nf();", "for (a = 0, b = 9; a < b; a++, b--)\nf();"),
        ("return 0; }\nint h(x, y) {\nint x, y;\nreturn x + y;", "return 0; }\nint h(int x, int y) {\nreturn x + y;"),
    ];
    crate::program::toolchain::tests::with_toolchain(&["gcc"], |toolchain| {
        for (wrong, right) in rows {
            let wrong = [Arc::new(program(wrong))];
            let error = Program::compile(toolchain, &wrong).err().unwrap();
            let chains = super::make_compile(toolchain, &wrong, &error, 2).chains;
            assert_eq!(chains.first().map(|chain| chain.source.whole()), Some(program(right).whole()));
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
    let text = "#include <stdio.h>\nint main(void) {\n    int a = 0, b = 1, d;\n    for (int i = 0; i < 3; i++) {a++;b += a;}\n    \
                if (a > b) { int c = 2; a = c; b--; }\n    if (a < b) // more\n b += 2;\n    for (int i = 0;i < b;i++) a++;\n    printf(\"%d %d %d\", a, b, d);\n}\n";
    crate::program::toolchain::tests::with_toolchain(&["gcc"], |toolchain| {
        let chain = Chain::new(&[Arc::new(Source::new("a.c", text.into()))]);
        let all = candidates(
            &chain.source,
            |kind, _| {
                [Kind::Braces, Kind::Order, Kind::Negation, Kind::MissingCondition, Kind::Mirror, Kind::FirstValue]
                    .contains(&kind)
            },
            |_| true,
        );
        let run = |program: Program| program.run(b"", crate::program::toolchain::tests::LIMITS).unwrap();
        let built = in_schema(toolchain, &chain, &all);
        assert_eq!(built.len(), all.len());
        let runs = built.into_iter().map(|(candidate, program)| (candidate, run(program).output));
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
fn a_function_with_a_label_can_be_copied_into_a_schema() {
    crate::program::toolchain::tests::with_toolchain(&["gcc"], |toolchain| {
        let chain = Chain::new(&[Arc::new(program("int n;\nagain: n = f();\nif (n) goto again;\nreturn n;"))]);
        let all = candidates(&chain.source, |kind, _| kind == Kind::FirstValue, |_| true);
        assert_eq!((all.len(), in_schema(toolchain, &chain, &all).len()), (2, 2));
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_candidate_that_does_not_compile_costs_no_other_its_place() {
    crate::program::toolchain::tests::with_toolchain(&["gcc"], |toolchain| {
        let chain = Chain::new(&[Arc::new(program(r#"long n = a; puts("ab" + n);"#))]);
        let all = candidates(&chain.source, |kind, _| kind == Kind::Arithmetic, |_| true);
        let built: Vec<_> = in_schema(toolchain, &chain, &all).into_iter().map(|(candidate, _)| candidate).collect();
        assert!(all.len() == 2 && built == all[..1]);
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

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn edits_of_what_was_edited_give_the_text_that_making_them_in_turn_gives(
        steps in proptest::collection::vec((proptest::array::uniform4(0..30usize), "[x-z]{0,3}", "[x-z]{0,3}"), 1..6),
    ) {
        let mut chain = Chain::new(&[Arc::new(Source::new("a.c", b"abcdefghijklmnopqrst".into()))]);
        for (places, first, second) in steps {
            let mut places = places.map(|place| place % (chain.source.text().len() + 1));
            places.sort();
            let edits = vec![Edit::new(places[0]..places[1], first), Edit::new(places[2]..places[3], second)];
            let in_turn = chain.source.edited(&edits);
            chain = chain.then_over(&Candidate::new(Kind::Message, edits));
            proptest::prop_assert_eq!(chain.source.whole(), in_turn.whole());
        }
    }
}
