//! A node of the syntax tree as a place to edit, with what is declared there.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Node;

use super::budget::take_steps;
use crate::program::source::{Edit, Source, declared};

/// The ways to edit one site. Each way is a list of edits that are made together, and becomes one candidate.
///
/// `None` means the same as no ways, and lets a function leave by `?` at a site that is not of its sort.
pub type Ways = Option<Vec<Vec<Edit>>>;

pub const LOOPS: [&str; 3] = ["for_statement", "while_statement", "do_statement"];

/// Copying so many bytes of text takes as long as a step from node to node.
const BYTES_PER_STEP: usize = 64;

/// Finding the child on the way to a node takes so many steps.
const STEPS_PER_LEVEL: usize = 2;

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

    /// Whether it holds a character: it is a `char`, or its function sets it to one or compares it with one.
    pub fn is_letter(&self) -> bool {
        if !self.is_number() {
            return false;
        }
        let declared_type = self.site.parent().and_then(|declaration| declaration.field("type"));
        if declared_type.is_some_and(|declared| declared.text() == "char") {
            return true;
        }
        let is_character = |value: Site| value.is(&["char_literal"]) || value.calls(&["getchar"]);
        let meets_character = |site: Site| {
            site.binary(&["=", "==", "!="])
                .is_some_and(|sides| is_character(sides.right) && sides.left.text() == self.name)
        };
        self.site.field("value").is_some_and(is_character)
            || self.site.function().is_some_and(|function| function.inwards().any(meets_character))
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

/// Whether a file is small and flat enough to be searched. The work on a node grows with its depth.
pub fn is_searchable(source: &Source) -> bool {
    const MOST_BYTES: usize = 100 << 10;
    const MOST_LEVELS: usize = 300;
    if source.text().len() > MOST_BYTES {
        return false;
    }
    let mut levels = 0;
    source.walk(|_, ancestors| levels = levels.max(ancestors.len()));
    levels <= MOST_LEVELS
}

impl<'a> Site<'a> {
    pub fn all(source: &'a Source) -> Vec<Self> {
        let mut sites = Vec::new();
        source.walk(|node, _| sites.push(Self { source, node }));
        take_steps(sites.len());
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
        take_steps(1 + self.range().len() / BYTES_PER_STEP);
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
        take_steps(1);
        self.node.child_by_field_name(name).map(|node| self.at(node))
    }

    pub fn fields(self, name: &str) -> Vec<Self> {
        if !take_steps(self.node.child_count() as usize) {
            return Vec::new();
        }
        self.node.children_by_field_name(name, &mut self.node.walk()).map(|node| self.at(node)).collect()
    }

    pub fn parent(self) -> Option<Self> {
        self.ancestors().next()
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
        // A node does not know its parent, so the way to it is found from the root.
        let mut way = Vec::new();
        let mut next = self.source.root();
        while let Some(outer) = next.filter(|outer| *outer != self.node) {
            if !take_steps(STEPS_PER_LEVEL) {
                way.clear();
                break;
            }
            way.push(self.at(outer));
            next = outer.child_with_descendant(self.node);
        }
        way.into_iter().rev()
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
        if !take_steps(1 + self.node.child_count() as usize) {
            return Vec::new();
        }
        let mut cursor = self.node.walk();
        let named = self.node.named_children(&mut cursor).map(|node| self.at(node));
        named.filter(|child| child.kind() != "comment").collect()
    }

    /// Its first child of this kind, which may be a sign or a keyword.
    pub fn token(self, kind: &str) -> Option<Self> {
        self.node.children(&mut self.node.walk()).find(|child| child.kind() == kind).map(|node| self.at(node))
    }

    /// They are in the order of the text, each before its own.
    pub fn descendants(self) -> Vec<Self> {
        let mut descendants = Vec::new();
        let mut waiting = vec![self];
        while let Some(site) = waiting.pop() {
            descendants.push(site);
            waiting.extend(site.children().into_iter().rev());
        }
        descendants.split_off(1)
    }

    /// Itself, and then its descendants.
    pub fn inwards(self) -> impl Iterator<Item = Self> {
        std::iter::once(self).chain(self.descendants())
    }

    /// Whether this name stands anywhere in it.
    pub fn mentions(self, name: &str) -> bool {
        self.inwards().any(|part| part.is(&["identifier"]) && part.text() == name)
    }

    /// Whether it calls one of these functions, and does nothing else.
    pub fn calls(self, functions: &[&str]) -> bool {
        self.is(&["call_expression"]) && self.field("function").is_some_and(|name| functions.contains(&&*name.text()))
    }

    /// Whether working it out may change anything.
    pub fn has_effect(self) -> bool {
        self.inwards().any(|part| part.is(&["call_expression", "assignment_expression", "update_expression"]))
    }

    /// The expression inside all its brackets.
    pub fn bare(self) -> Self {
        let inside = |outer: &Self| outer.of(&["parenthesized_expression"])?.children().pop();
        std::iter::successors(Some(self), inside).last().unwrap_or(self)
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

    /// Takes a statement out, together with a branch in which nothing else would be left.
    pub fn removal(self) -> Option<Edit> {
        let parent = self.parent()?;
        let is_block = parent.is(&["compound_statement"]);
        let owner = if is_block { parent.parent()? } else { parent };
        let has_company = is_block && (parent.children().len() > 1 || owner.body().is_none());
        if has_company || parent.is(&["case_statement"]) {
            return Some(self.delete());
        }
        match owner.kind() {
            "else_clause" => Some(owner.delete()),
            "if_statement" | "for_statement" => {
                let is_idle = owner.field("alternative").is_none() && !owner.field("condition")?.has_effect();
                if is_idle { owner.removal() } else { None }
            }
            _ => None,
        }
    }

    /// Adds a statement at the start of its body, with braces if it has none.
    pub fn prepend(self, statement: &str) -> Option<Vec<Edit>> {
        let body = self.body()?;
        if body.is(&["compound_statement"]) {
            return Some(vec![body.children().into_iter().find(|child| child.is_statement())?.line_before(statement)]);
        }
        if body.row() == self.row() {
            return Some(vec![body.before(format!("{{ {statement} ")), body.after(" }")]);
        }
        let head_end = self.head_end()?;
        Some(vec![
            edit(head_end..head_end, " {"),
            body.line_before(statement),
            body.after(format!("\n{}}}", self.indent())),
        ])
    }

    /// The byte after the last token before its body.
    pub fn head_end(self) -> Option<usize> {
        let mut earlier = std::iter::successors(self.body()?.node.prev_sibling(), |node| node.prev_sibling());
        Some(earlier.find(|node| node.kind() != "comment")?.end_byte())
    }

    /// Its text, with the later lines indented to stand at that other place.
    pub fn text_for(self, place: Self) -> String {
        self.text().replace(&format!("\n{}", self.indent()), &format!("\n{}", place.indent()))
    }

    /// Includes a header at the top of its file, unless the file has it.
    pub fn include(self, header: &str) -> Option<Edit> {
        take_steps(self.source.text().len() / 8);
        let is_there = self.source.includes().iter().any(|included| included == header);
        if is_there { None } else { Some(edit(0..0, format!("#include <{header}>\n"))) }
    }

    /// Whether it is a character, or a variable that holds one.
    pub fn holds_letter(self) -> bool {
        let is_letter = || self.variables().iter().any(|variable| variable.name == self.text() && variable.is_letter());
        self.is(&["char_literal"]) || self.is(&["identifier"]) && is_letter()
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
        let mut nearer_names = HashSet::new();
        let declared = self.ancestors().flat_map(earlier).flat_map(Self::declares);
        declared.filter(|variable| nearer_names.insert(variable.name.clone())).collect()
    }

    /// The names of the variables, constants and functions in it.
    pub fn names(self) -> HashSet<String> {
        self.inwards().filter(|part| part.is(&["identifier"])).map(Self::text).collect()
    }

    /// Whether the variables that it uses can be used at that other place too.
    pub fn fits_at(self, place: Self) -> bool {
        let names = self.names();
        let known_there: HashSet<_> = place.variables().into_iter().map(|known| known.name).collect();
        let mut used = self.variables().into_iter().filter(|variable| names.contains(&variable.name));
        used.all(|variable| known_there.contains(&variable.name))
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
