//! A node of the syntax tree as a place to edit, with what is declared there.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Node;

use crate::source::{Edit, Source, declared};

/// The ways to edit one site, each of one or more edits.
pub type Ways = Option<Vec<Vec<Edit>>>;

pub const LOOPS: [&str; 3] = ["for_statement", "while_statement", "do_statement"];

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub source: &'a Source,
    pub node: Node<'a>,
}

pub struct Variable<'a> {
    pub name: String,
    /// Equal for two that can stand for each other. It is empty for a plain number.
    pub shape: String,
    /// Its declarator, with its first value if it has one.
    pub site: Site<'a>,
}

/// The way back from [`Site::text`].
pub fn edit(range: Range<usize>, with: impl AsRef<str>) -> Edit {
    Edit::new(range, with.as_ref().chars().map(|c| c as u8).collect::<Vec<_>>())
}

/// A character for each byte, so that text in any encoding can be moved unharmed.
pub fn text(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

impl<'a> Site<'a> {
    pub fn all(source: &'a Source) -> Vec<Self> {
        let mut sites = Vec::new();
        source.walk(|node, _| sites.push(Self { source, node }));
        sites
    }

    fn at(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }

    pub fn kind(self) -> &'a str {
        self.node.kind()
    }

    pub fn range(self) -> Range<usize> {
        self.node.byte_range()
    }

    pub fn text(self) -> String {
        text(&self.source.text()[self.range()])
    }

    /// Itself, if it is of one of these kinds.
    pub fn of(self, kinds: &[&str]) -> Option<Self> {
        kinds.contains(&self.kind()).then_some(self)
    }

    pub fn is(self, kinds: &[&str]) -> bool {
        self.of(kinds).is_some()
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.node.child_by_field_name(name).map(|node| self.at(node))
    }

    pub fn fields(self, name: &str) -> Vec<Self> {
        self.node.children_by_field_name(name, &mut self.node.walk()).map(|node| self.at(node)).collect()
    }

    pub fn parent(self) -> Option<Self> {
        self.node.parent().map(|node| self.at(node))
    }

    /// The nearest first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |site| site.parent())
    }

    /// The definition of the function that it is, or is part of.
    pub fn function(self) -> Option<Self> {
        [self].into_iter().chain(self.ancestors()).find(|outer| outer.is(&["function_definition"]))
    }

    /// Without punctuation and comments.
    pub fn children(self) -> Vec<Self> {
        let all = self.node.named_children(&mut self.node.walk()).map(|node| self.at(node)).collect::<Vec<_>>();
        all.into_iter().filter(|child| child.kind() != "comment").collect()
    }

    pub fn token(self, kind: &str) -> Option<Self> {
        self.node.children(&mut self.node.walk()).find(|child| child.kind() == kind).map(|node| self.at(node))
    }

    pub fn descendants(self) -> Vec<Self> {
        self.children().into_iter().flat_map(|child| [child].into_iter().chain(child.descendants())).collect()
    }

    /// The texts of so many of the parts of `outer` that are wanted: the nearest, each once, and never its own.
    pub fn nearest(self, outer: Self, count: usize, is_wanted: impl Fn(&Self) -> bool) -> Vec<String> {
        let mut parts: Vec<_> = outer.descendants().into_iter().filter(is_wanted).collect();
        parts.sort_by_key(|part| part.range().start.abs_diff(self.range().start));
        let mut seen = HashSet::from([self.text()]);
        parts.into_iter().map(Self::text).filter(|text| seen.insert(text.clone())).take(count).collect()
    }

    /// What follows it in its block.
    pub fn following(self) -> Vec<Self> {
        let block = self.parent().and_then(|parent| parent.of(&["compound_statement", "case_statement"]));
        block.into_iter().flat_map(Self::children).filter(|other| other.range().start >= self.range().end).collect()
    }

    /// Its left side, operator and right side, if the operator is one of these.
    pub fn binary(self, operators: &[&str]) -> Option<[Self; 3]> {
        Some([self.field("left")?, self.field("operator")?.of(operators)?, self.field("right")?])
    }

    /// Whether it is a statement that may be moved or wrapped in braces.
    pub fn is_statement(self) -> bool {
        let is_switchs_block =
            self.kind() == "compound_statement" && self.parent().is_some_and(|parent| parent.is(&["switch_statement"]));
        self.kind().ends_with("_statement") && !self.is(&["case_statement", "labeled_statement"]) && !is_switchs_block
    }

    /// The statement that an `if`, an `else` or a loop governs.
    pub fn body(self) -> Option<Self> {
        match self.kind() {
            "else_clause" => self.children().pop(),
            "if_statement" => self.field("consequence"),
            _ => self.of(&LOOPS)?.field("body"),
        }
    }

    /// The white space at the start of its line.
    pub fn indent(self) -> String {
        let line = &self.source.text()[self.range().start - self.node.start_position().column..];
        text(line.split(|byte| !b" \t".contains(byte)).next().unwrap_or_default())
    }

    pub fn replace(self, with: impl AsRef<str>) -> Edit {
        edit(self.range(), with)
    }

    pub fn before(self, with: impl AsRef<str>) -> Edit {
        edit(self.range().start..self.range().start, with)
    }

    pub fn after(self, with: impl AsRef<str>) -> Edit {
        edit(self.range().end..self.range().end, with)
    }

    pub fn line_before(self, statement: &str) -> Edit {
        self.before(format!("{statement}\n{}", self.indent()))
    }

    pub fn line_after(self, statement: &str) -> Edit {
        self.after(format!("\n{}{statement}", self.indent()))
    }

    /// With its line, if nothing else is there.
    pub fn delete(self) -> Edit {
        let (range, text) = (self.range(), self.source.text());
        let is_alone = self.indent().len() == self.node.start_position().column && text.get(range.end) == Some(&b'\n');
        edit(if is_alone { range.start - self.indent().len()..range.end + 1 } else { range }, "")
    }

    /// Each of the texts in its place.
    pub fn becomes(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Ways {
        Some(texts.into_iter().map(|text| vec![self.replace(text)]).collect())
    }

    pub fn swap(self, other: Self) -> Vec<Edit> {
        vec![self.replace(other.text()), other.replace(self.text())]
    }

    /// The variables and named constants that can be used here, the nearest first.
    pub fn variables(self) -> Vec<Variable<'a>> {
        let earlier = |outer: Self| {
            outer.children().into_iter().rev().filter(move |child| child.range().end <= self.range().start)
        };
        let mut variables: Vec<Variable> = Vec::new();
        for variable in self.ancestors().flat_map(earlier).flat_map(Self::declares) {
            variables.extend(variables.iter().all(|nearer| nearer.name != variable.name).then_some(variable));
        }
        variables
    }

    /// Whether the variables that it uses can be used at that other place too.
    pub fn fits_at(self, place: Self) -> bool {
        let names: Vec<_> = self
            .descendants()
            .into_iter()
            .chain([self])
            .filter(|own| own.is(&["identifier"]))
            .map(Self::text)
            .collect();
        let there = place.variables();
        self.variables()
            .iter()
            .filter(|own| names.contains(&own.name))
            .all(|own| there.iter().any(|other| other.name == own.name))
    }

    pub fn declares(self) -> Vec<Variable<'a>> {
        let constant = |site: Self| Some(Variable { name: site.field("name")?.text(), shape: "constant".into(), site });
        let variable = |site: Self| {
            let (name, kind) = declared(site.node).filter(|(_, kind)| *kind != Some("function_declarator"))?;
            let base = self.field("type")?;
            let is_plain = kind.is_none_or(|kind| kind == "init_declarator");
            let depth = self.at(name).ancestors().take_while(|outer| outer.node != self.node);
            let depth = depth.filter(|outer| outer.kind() != "init_declarator").count();
            let is_number = is_plain && base.is(&["primitive_type", "sized_type_specifier"]);
            let shape = if is_number { String::new() } else { base.text() + &"*".repeat(depth) };
            Some(Variable { name: self.at(name).text(), shape, site })
        };
        match self.kind() {
            "declaration" | "parameter_declaration" => {
                self.fields("declarator").into_iter().filter_map(variable).collect()
            }
            "function_declarator" | "pointer_declarator" | "parameter_list" => {
                self.children().into_iter().flat_map(Self::declares).collect()
            }
            "preproc_def" => self.field("value").and(constant(self)).into_iter().collect(),
            "enum_specifier" | "type_definition" => {
                self.descendants().into_iter().filter_map(|site| constant(site.of(&["enumerator"])?)).collect()
            }
            _ => Vec::new(),
        }
    }
}
