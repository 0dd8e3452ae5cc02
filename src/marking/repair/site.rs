//! A node of the syntax tree as a place to edit, with what is declared there.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Node;

use crate::program::source::{Edit, Source, declared};

/// The ways to edit one site. Each way is a list of edits that are made together, and becomes one candidate.
///
/// `None` means the same as no ways, and lets a function leave by `?` at a site that is not of its sort.
pub type Ways = Option<Vec<Vec<Edit>>>;

pub const LOOPS: [&str; 3] = ["for_statement", "while_statement", "do_statement"];

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub source: &'a Source,
    pub node: Node<'a>,
}

/// The parts of `a + b` or of `a = b`.
#[derive(Clone, Copy)]
pub struct Binary<'a> {
    pub left: Site<'a>,
    pub operator: Site<'a>,
    pub right: Site<'a>,
}

/// A variable or a named constant.
pub struct Variable<'a> {
    pub name: String,
    /// Two variables of one shape can stand for each other. The shape is [`NUMBER`], [`CONSTANT`], or the base type with
    /// a `*` for each level of array or pointer: `char board[3][3]` has `char**`.
    pub shape: String,
    /// Its declarator, with its first value if it has one.
    pub site: Site<'a>,
}

/// The shape of an `int`, a `char` and their like.
const NUMBER: &str = "";

/// The shape of a macro or an enumerator.
const CONSTANT: &str = "constant";

impl Variable<'_> {
    pub fn is_number(&self) -> bool {
        self.shape == NUMBER
    }

    pub fn is_constant(&self) -> bool {
        self.shape == CONSTANT
    }

    pub fn has_first_value(&self) -> bool {
        self.site.field("value").is_some()
    }
}

/// Gives a character for each byte, so that text in any encoding can be moved unharmed.
pub fn text(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// Makes an edit from such a [`text`], with a byte for each character.
pub fn edit(range: Range<usize>, with: impl AsRef<str>) -> Edit {
    Edit::new(range, with.as_ref().chars().map(|character| character as u8).collect::<Vec<_>>())
}

/// Makes each of the edits a way by itself.
pub fn each_alone(edits: impl IntoIterator<Item = Edit>) -> Ways {
    Some(edits.into_iter().map(|edit| vec![edit]).collect())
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

    /// The line on which it starts, counted from 0.
    pub fn row(self) -> usize {
        self.node.start_position().row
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

    pub fn parent_is(self, kinds: &[&str]) -> bool {
        self.parent().is_some_and(|parent| parent.is(kinds))
    }

    /// Whether it is this field of `parent`, as `i` is the `index` of `a[i]`.
    pub fn is_field_of(self, parent: Self, name: &str) -> bool {
        parent.field(name).is_some_and(|field| field.node == self.node)
    }

    /// The nodes around it, the nearest first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |site| site.parent())
    }

    /// Itself, and then its ancestors.
    pub fn outwards(self) -> impl Iterator<Item = Self> {
        std::iter::once(self).chain(self.ancestors())
    }

    pub fn is_inside(self, kinds: &[&str]) -> bool {
        self.ancestors().any(|outer| outer.is(kinds))
    }

    /// The node of the whole file, unless this is that node.
    pub fn file(self) -> Option<Self> {
        self.ancestors().last()
    }

    /// The definition of the function that it is, or is part of.
    pub fn function(self) -> Option<Self> {
        self.outwards().find(|outer| outer.is(&["function_definition"]))
    }

    /// Its children, without punctuation and comments.
    pub fn children(self) -> Vec<Self> {
        let mut cursor = self.node.walk();
        let named = self.node.named_children(&mut cursor).map(|node| self.at(node));
        named.filter(|child| child.kind() != "comment").collect()
    }

    /// Its first child of this kind, which may be a sign or a keyword.
    pub fn token(self, kind: &str) -> Option<Self> {
        self.node.children(&mut self.node.walk()).find(|child| child.kind() == kind).map(|node| self.at(node))
    }

    pub fn descendants(self) -> Vec<Self> {
        self.children().into_iter().flat_map(|child| [child].into_iter().chain(child.descendants())).collect()
    }

    /// The texts of the `count` wanted parts of `outer` that are nearest to this site. No text comes twice, and the
    /// text of this site does not come at all.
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

    pub fn operator(self) -> Option<&'a str> {
        self.field("operator").map(Self::kind)
    }

    /// Its parts, if it has two sides and one of these operators between them.
    pub fn binary(self, operators: &[&str]) -> Option<Binary<'a>> {
        let left = self.field("left")?;
        let operator = self.field("operator")?.of(operators)?;
        Some(Binary { left, operator, right: self.field("right")? })
    }

    pub fn is_binary(self, operators: &[&str]) -> bool {
        self.binary(operators).is_some()
    }

    /// Whether it is a statement that may be moved or wrapped in braces.
    pub fn is_statement(self) -> bool {
        let is_block_of_switch = self.kind() == "compound_statement" && self.parent_is(&["switch_statement"]);
        self.kind().ends_with("_statement") && !self.is(&["case_statement", "labeled_statement"]) && !is_block_of_switch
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

    /// Takes it out, and its line too if nothing else is there.
    pub fn delete(self) -> Edit {
        let (range, text) = (self.range(), self.source.text());
        let is_alone = self.indent().len() == self.node.start_position().column && text.get(range.end) == Some(&b'\n');
        edit(if is_alone { range.start - self.indent().len()..range.end + 1 } else { range }, "")
    }

    /// Gives a way for each of the texts, which puts that text in its place.
    pub fn becomes(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Ways {
        each_alone(texts.into_iter().map(|text| self.replace(text)))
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
            let is_hidden = variables.iter().any(|nearer| nearer.name == variable.name);
            if !is_hidden {
                variables.push(variable);
            }
        }
        variables
    }

    /// Whether the variables that it uses can be used at that other place too.
    pub fn fits_at(self, place: Self) -> bool {
        let parts = self.descendants().into_iter().chain([self]);
        let names: Vec<_> = parts.filter(|part| part.is(&["identifier"])).map(Self::text).collect();
        let known_there = place.variables();
        let mut used = self.variables().into_iter().filter(|variable| names.contains(&variable.name));
        used.all(|variable| known_there.iter().any(|known| known.name == variable.name))
    }

    /// The variables and constants that it brings in for the code after it.
    pub fn declares(self) -> Vec<Variable<'a>> {
        match self.kind() {
            "declaration" | "parameter_declaration" => {
                self.fields("declarator").into_iter().filter_map(|declarator| self.variable(declarator)).collect()
            }
            "function_declarator" | "pointer_declarator" | "parameter_list" => {
                self.children().into_iter().flat_map(Self::declares).collect()
            }
            "preproc_def" if self.field("value").is_some() => self.constant().into_iter().collect(),
            "enum_specifier" | "type_definition" => {
                let enumerators = self.descendants().into_iter().filter(|part| part.is(&["enumerator"]));
                enumerators.filter_map(Self::constant).collect()
            }
            _ => Vec::new(),
        }
    }

    fn constant(self) -> Option<Variable<'a>> {
        Some(Variable { name: self.field("name")?.text(), shape: CONSTANT.into(), site: self })
    }

    /// The variable of one `declarator` of this declaration. A prototype declares none.
    fn variable(self, declarator: Self) -> Option<Variable<'a>> {
        let (name, innermost) = declared(declarator.node)?;
        if innermost == Some("function_declarator") {
            return None;
        }
        let name = self.at(name);
        let base = self.field("type")?;
        let is_plain = innermost.is_none_or(|kind| kind == "init_declarator");
        let shape = if is_plain && base.is(&["primitive_type", "sized_type_specifier"]) {
            NUMBER.into()
        } else {
            let around_name = name.ancestors().take_while(|outer| outer.node != self.node);
            let levels = around_name.filter(|outer| outer.kind() != "init_declarator").count();
            base.text() + &"*".repeat(levels)
        };
        Some(Variable { name: name.text(), shape, site: declarator })
    }
}
