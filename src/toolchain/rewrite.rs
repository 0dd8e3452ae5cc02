//! Edits the copy of a source that is built to run, and keeps every line where it was.
//!
//! `long` gets its 32 bits. Each local variable without a value gets one from the shim, which chooses at run time
//! between zero and garbage; so one build serves for both, with any compiler.

use std::ops::{ControlFlow, Range};

use tree_sitter::{Node, ParseOptions, ParseState, Parser};

use super::sources::Source;

/// The parser reports progress every hundred steps. Counting reports, not seconds, keeps verdicts repeatable.
const MOST_REPORTS: usize = 30_000;

const TYPE_WORDS: &[&[u8]] = &[b"long", b"int", b"double", b"signed", b"unsigned", b"const", b"volatile"];

/// A name, and where it is defined.
pub struct Definition {
    pub name: String,
    /// An index of the sources.
    pub file: usize,
    pub line: usize,
}

#[derive(Default)]
pub struct Outline {
    /// The variables without a value. The shim knows each by its place in this list, from 1.
    pub unset: Vec<Definition>,
    pub functions: Vec<Definition>,
}

/// `long` becomes `int`, of the same length, unless it is half of `long long` or `long double`.
pub fn narrow_long(source: &Source) -> Source {
    let (mut text, words) = (source.text.clone(), words(&source.text));
    let word = |range: &Range<usize>| &source.text[range.clone()];
    let is_one_type = |a: &Range<usize>, b: &Range<usize>| {
        let is_blank = source.text[a.end..b.start].iter().all(|byte| b" \t".contains(byte));
        is_blank && TYPE_WORDS.contains(&word(a)) && TYPE_WORDS.contains(&word(b))
    };
    for specifiers in words.chunk_by(is_one_type) {
        let has = |wanted: &[u8]| specifiers.iter().any(|range| word(range) == wanted);
        let mut longs = specifiers.iter().filter(|range| word(range) == b"long");
        if let (Some(long), None, false) = (longs.next(), longs.next(), has(b"double")) {
            text[long.clone()].copy_from_slice(if has(b"int") { b"    " } else { b"int " });
        }
    }
    Source { text, ..source.clone() }
}

/// The words outside comments and quotes. The parser would not look inside a macro.
fn words(text: &[u8]) -> Vec<Range<usize>> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$".contains(byte) || !byte.is_ascii();
    let (mut words, mut at) = (Vec::new(), 0);
    while let Some(rest @ [first, ..]) = text.get(at..) {
        let until =
            |end: &[u8]| memchr::memmem::find(&rest[2..], end).map_or(rest.len(), |found| found + 2 + end.len());
        let length = match rest {
            [b'/', b'/', ..] => until(b"\n"),
            [b'/', b'*', ..] => until(b"*/"),
            [b'"' | b'\'', ..] => {
                let mut length = 1;
                while let Some(byte) = rest.get(length).filter(|&byte| byte != first && *byte != b'\n') {
                    length += if *byte == b'\\' { 2 } else { 1 };
                }
                length + 1
            }
            _ => rest.iter().take_while(|byte| is_word(byte)).count().max(1),
        };
        words.extend(is_word(first).then_some(at..at + length));
        at += length;
    }
    words
}

/// The sources with a value for each unset variable, and what they define.
pub fn set_variables(sources: &[Source]) -> (Vec<Source>, Outline) {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_c::LANGUAGE.into()).expect("the grammar fits the parser");
    let mut outline = Outline::default();
    let mut rewrite = |(file, source): (usize, &Source)| {
        let mut reports = 0;
        let mut progress = |_: &ParseState| {
            reports += 1;
            if reports > MOST_REPORTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let options = ParseOptions::new().progress_callback(&mut progress);
        parser.reset();
        let tree =
            parser.parse_with_options(&mut |at, _| source.text.get(at..).unwrap_or_default(), None, Some(options));
        let mut editor = Editor { text: &source.text, file, outline: &mut outline, insertions: Vec::new() };
        tree.inspect(|tree| editor.walk(tree.root_node()));
        Source { text: editor.finish(), ..source.clone() }
    };
    (sources.iter().enumerate().map(&mut rewrite).collect(), outline)
}

struct Editor<'a> {
    text: &'a [u8],
    file: usize,
    outline: &'a mut Outline,
    insertions: Vec<(usize, String)>,
}

impl Editor<'_> {
    fn walk(&mut self, root: Node) {
        // Each node comes with its parent's kind, and with whether it is inside a function's body.
        let mut pending = vec![(root, "", false)];
        while let Some((node, parent, is_local)) = pending.pop() {
            match node.kind() {
                "declaration" if is_local && !node.has_error() => self.declaration(node, parent == "for_statement"),
                "function_definition" => {
                    let name = node.child_by_field_name("declarator").and_then(declared);
                    self.outline.functions.extend(name.map(|(name, _)| self.definition(name)));
                }
                _ => {}
            }
            let (start, is_local) = (pending.len(), is_local || node.kind() == "compound_statement");
            pending.extend(node.named_children(&mut node.walk()).map(|child| (child, node.kind(), is_local)));
            pending[start..].reverse();
        }
    }

    fn text_of(&self, node: Node) -> &[u8] {
        &self.text[node.byte_range()]
    }

    fn definition(&self, name: Node) -> Definition {
        let line = name.start_position().row + 1;
        Definition { name: String::from_utf8_lossy(self.text_of(name)).into_owned(), file: self.file, line }
    }

    /// A scalar gets an initialiser: taking its address would move it in the frame, and change what an overrun hits.
    fn declaration(&mut self, node: Node, starts_loop: bool) {
        let has = |word: &[u8]| node.children(&mut node.walk()).any(|child| self.text_of(child) == word);
        if has(b"static") || has(b"extern") {
            return;
        }
        let has_address = !starts_loop && !has(b"register");
        let is_number = node
            .child_by_field_name("type")
            .is_some_and(|kind| ["primitive_type", "sized_type_specifier", "enum_specifier"].contains(&kind.kind()));
        for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
            let Some((name, shape)) = declared(declarator).filter(|_| declarator.kind() != "init_declarator") else {
                continue;
            };
            let (variable, number) = (self.definition(name), self.outline.unset.len() + 1);
            let name = &variable.name;
            self.insertions.push(match shape {
                Some("function_declarator") => continue,
                _ if shape == Some("pointer_declarator") || shape.is_none() && is_number => {
                    (declarator.end_byte(), format!("=(__typeof__({name}))__ttt_unset_value({number})"))
                }
                _ if has_address => (node.end_byte(), format!("__ttt_unset(&{name},sizeof {name},{number});")),
                _ => continue,
            });
            self.outline.unset.push(variable);
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.insertions.sort_by_key(|(at, _)| *at);
        let (mut text, mut from) = (Vec::new(), 0);
        for (at, insertion) in &self.insertions {
            text.extend([&self.text[from..*at], insertion.as_bytes()].concat());
            from = *at;
        }
        [&text, &self.text[from..]].concat()
    }
}

/// The name in a declarator, and the kind of declarator nearest to it, which says what the name is.
fn declared(mut node: Node<'_>) -> Option<(Node<'_>, Option<&str>)> {
    let mut shape = None;
    while node.kind() != "identifier" {
        if node.kind() == "parenthesized_declarator" {
            node = node.named_child(0)?;
        } else {
            shape = Some(node.kind());
            node = node.child_by_field_name("declarator")?;
        }
    }
    Some((node, shape))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(text: &str) -> Source {
        Source { name: String::new(), on_disk: String::new(), text: text.into(), is_unit: true }
    }

    #[test]
    fn only_a_lone_long_is_narrowed() {
        let kept =
            "long long a; long unsigned long b; long double c; int along; puts(\"\\\"long\"); /* long */ // long";
        assert_eq!(narrow_long(&source(kept)).text, kept.as_bytes());
        let narrowed = narrow_long(&source("#define L long\nlong int a = '\"'; unsigned long b = sizeof(long);"));
        assert_eq!(narrowed.text, b"#define L int \n     int a = '\"'; unsigned int  b = sizeof(int );");
    }

    #[test]
    fn only_local_variables_without_a_value_are_unset() {
        let text = "int global;\nmain() {\n int a, b = 1, *c, d[2], f(int), (*g)(int);\n static int s;\n\
                    struct { int field; } e;\n for (int i; ;) switch (a) { case 1: ; T t; }\n}\nchar *h(int p) {}";
        let (_, outline) = set_variables(&[source(text)]);
        let unset: Vec<_> = outline.unset.iter().map(|variable| (&*variable.name, variable.line)).collect();
        assert_eq!(unset, [("a", 3), ("c", 3), ("d", 3), ("g", 3), ("e", 5), ("i", 6), ("t", 6)]);
        assert!(outline.functions.iter().any(|function| function.name == "h" && function.line == 8));
    }
}
