//! The one table of the kinds of slip.

use serde::{Deserialize, Serialize};

use super::site::{Site, Ways};
use super::{expressions, parameters, statements};

/// The kinds are searched tier by tier, and the likeliest slips come first.
pub const TIERS: usize = 3;

/// How much of the code around it an edit can change the meaning of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Expression,
    Statement,
    /// It changes how a statement joins those on either side.
    Neighbours,
    /// It changes several functions.
    File,
}

/// How the edits of a kind are found.
#[derive(Clone, Copy)]
pub enum Method {
    /// They are tried at every site of a program that plays wrongly. The kind has a reach, a tier, and a function that
    /// gives the edits at one site.
    Play(Reach, usize, fn(Site) -> Ways),
    /// A wrong message says which string to edit.
    Wording,
    /// The compiler's first error says where to look.
    Compiler,
}

pub struct Row {
    pub method: Method,
    pub hint: &'static str,
    /// The body of a function with such a slip, and the same repaired.
    #[cfg_attr(not(test), expect(dead_code))]
    pub example: [&'static str; 2],
}

macro_rules! kinds {
    ($($kind:ident: $method:expr, $wrong:literal => $right:literal, $hint:literal;)*) => {
        /// A kind of slip, and of the edit that mends it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Kind { $($kind),* }

        pub const TABLE: &[(Kind, Row)] = &[$((Kind::$kind, Row { method: $method, hint: $hint, example: [$wrong, $right] })),*];
    };
}

use Method::{Compiler, Play, Wording};
use Reach::{Expression, File, Neighbours, Statement};

// The likeliest slips come first. Candidates are made in the order of these rows, and `Kind::rarity` goes by it, so
// moving a row can change which repair a student is shown.
kinds! {
    Semicolon: Play(Neighbours, 0, statements::semicolon), "if (a); f();" => "if (a) f();",
        "Look for a ; straight after the condition. It ends the statement there.";
    Assignment: Play(Expression, 0, expressions::assignment), "if (a = 1) f();" => "if (a == 1) f();",
        "Does this line compare two values, or store one? Count the = signs.";
    Chain: Play(Expression, 0, expressions::chain), "if (1 < a < b) f();" => "if (1 < a && a < b) f();",
        "C compares only two values at a time. Is each comparison written out in full?";
    Ampersand: Play(Expression, 0, expressions::ampersand), "scanf(\"%d\", a);" => "scanf(\"%d\", &a);",
        "scanf needs to know where to store what it reads. Look at its arguments.";
    Format: Play(Expression, 0, expressions::format), "scanf(\"%c\", &a);" => "scanf(\" %c\", &a);",
        "Look at how this line reads: what does it do with the Enter after an answer, and does the format fit the variable?";
    Bound: Play(Expression, 0, expressions::bound), "while (a <= b) a++;" => "while (a < b) a++;",
        "Look at the comparison. What happens when the two sides are equal?";
    Logic: Play(Expression, 0, expressions::logic), "if (a < 1 && a > 9) f();" => "if (a < 1 || a > 9) f();",
        "Must all of these conditions hold, or is one enough?";
    Keyword: Play(Statement, 0, statements::keyword), "if (a < 1) a = f();" => "while (a < 1) a = f();",
        "Should this be tested once, or again and again?";
    OffByOne: Play(Expression, 0, expressions::off_by_one), "for (a = 1; a < b; a++) f();" => "for (a = 0; a < b; a++) f();",
        "A number here is off by one. Try the first and the last case by hand.";
    Comparison: Play(Expression, 0, expressions::comparison), "if (a != b) f();" => "if (a == b) f();",
        "Look at the comparison. Say in words when it is true.";
    Arithmetic: Play(Expression, 0, expressions::arithmetic), "a = a / b;" => "a = a % b;",
        "Look at the arithmetic. Work this line out by hand for one case.";
    Negation: Play(Expression, 0, expressions::negation), "while (f()) a++;" => "while (!f()) a++;",
        "Is something here the wrong way round? Look for a ! or a - too many or too few.";
    StrayJump: Play(Statement, 0, statements::stray_jump), "while (a) { f(); break; }" => "while (a) { f();  }",
        "This leaves a loop or a function. Is that too soon, or the wrong way out?";
    Braces: Play(Statement, 0, statements::braces), "if (a) f(); a++;" => "if (a) { f(); a++;\n}",
        "Which statements belong to this if or loop? Only the braces decide, not the indentation.";
    FirstValue: Play(Statement, 0, statements::first_value), "int n; a += n;" => "int n = 0; a += n;",
        "What value does this variable have before you first give it one?";
    StrayStatement: Play(Statement, 0, statements::stray_statement), "f(); f();" => "f(); ",
        "Is this needed here, or is it done once too often?";
    ByteCount: Play(Expression, 0, expressions::byte_count), "memset(a, 0, b);" => "memset(a, 0, sizeof(a));",
        "This counts bytes, not elements. How many bytes does the whole array have?";
    Reset: Play(Statement, 1, statements::reset), "int n = 0; while (a) { n++; }" => "int n = 0; while (a) { n = 0;\nn++; }",
        "What does a variable hold the second time round? Is it set afresh in the right place?";
    Variable: Play(Expression, 1, expressions::variable), "f(a, a);" => "f(a, b);",
        "Is each name on this line the one that you mean?";
    Character: Play(Expression, 1, expressions::character), "if (a == 'q' || a == 'q') f();" => "if (a == 'q' || a == 'Q') f();",
        "Look at the character in quotes. Is it the right one?";
    OperandOrder: Play(Expression, 1, expressions::operand_order), "f(b, a);" => "f(a, b);",
        "Are the values on this line in the right order?";
    OtherNumber: Play(Expression, 1, expressions::other_number), "f(1, 1);" => "f(1, -1);",
        "Look at each number on this line. Is it the one that you mean?";
    MissingJump: Play(Statement, 1, statements::missing_jump), "switch (a) { case 1: f(); case 2: ; }" => "switch (a) { case 1: f();\nbreak; case 2: ; }",
        "What runs after this line? Is a break or a return missing?";
    Order: Play(Statement, 1, statements::order), "f(a); a++;" => " a++;\nf(a);",
        "Do these statements run in the right order?";
    MissingElse: Play(Neighbours, 1, statements::missing_else), "if (a) a = 0; if (!a) a = 1;" => "if (a) a = 0; else if (!a) a = 1;",
        "Can both of these branches run, one after the other? Should they?";
    BareElse: Play(Statement, 1, statements::bare_else), "if (a == 1) f(); else b++;" => "if (a == 1) f(); else if (a == 2) b++;",
        "Which cases reach this else? Is it meant for all of them?";
    LastRound: Play(Statement, 1, statements::last_round), "while (a) { f(); a--; }" => "while (a) { f(); a--; }\nf();",
        "What does this loop do at the start of each round? Is that needed once more, after the last round?";
    ByValue: Play(File, 1, parameters::by_value), "h(a); }\nvoid h(int n) { n++;" => "h(&a); }\nvoid h(int *n) { (*n)++;",
        "A function gets only a copy of each value. Does its caller ever see what it stores there?";
    MissingOne: Play(Expression, 2, expressions::missing_one), "f(a);" => "f(a - 1);",
        "A value here is off by one. Does it count from 0 or from 1?";
    FixedNumber: Play(Expression, 2, expressions::fixed_number), "if (a == 9) f();" => "if (a == b * b) f();",
        "Does this bound hold in every case, or should it depend on a variable?";
    Brackets: Play(Expression, 2, expressions::brackets), "a = a + 1 % b;" => "a = (a + 1) % b;",
        "In which order does C work out this expression? Brackets can change it.";
    RepeatedCall: Play(Statement, 2, statements::repeated_call), "if (f() == 1) a++; else if (f() == 2) b++;" => "int result = f();\nif (result == 1) a++; else if (result == 2) b++;",
        "Each call does its work again. Should the function be called once, and its result kept?";
    StrayOperand: Play(Expression, 2, expressions::stray_operand), "if (a && b) f();" => "if (a) f();",
        "Is every part of this expression needed?";
    MissingCondition: Play(Expression, 2, expressions::missing_condition), "int m, n; if (m > 1) f();" => "int m, n; if (m > 1 || n > 1) f();",
        "Does this condition test all that it should? Think of a case that it lets through.";
    MissingStatement: Play(Statement, 2, statements::missing_statement), "a = f(); while (a) { b++; }" => "a = f(); while (a) { b++;\na = f(); }",
        "Something that must happen at this point does not. Follow the variables by hand, round by round.";

    Message: Wording, "printf(\"Helo %d\", 1);" => "printf(\"Hello %d\", 1);",
        "Compare this text with the coursework's, letter by letter and space by space.";

    PastedCharacter: Compiler, "puts(“a”)；" => "puts(\"a\");",
        "Type the signs on this line again yourself, with an English keyboard. Pasted ones only look right.";
    Header: Compiler, "\n#include <stdoi.h>\n" => "\n#include <stdio.h>\n",
        "Look at the spelling of this #include, and at its brackets.";
    Spelling: Compiler, "int count = 0; retrun cuont;" => "int count = 0; return count;",
        "Look at the spelling of each name. Capital letters count.";
    Declaration: Compiler, "\n    for (index = 0; index < a; index++) f();" => "\n    int index;\n    for (index = 0; index < a; index++) f();",
        "C must meet a name's declaration before its first use, and only once.";
    MissingSemicolon: Compiler, "a++\n    f();" => "a++;\n    f();",
        "Look at the end of the statement.";
    Brace: Compiler, "\n    if (a) {\n        f();\n    f();" => "\n    if (a) {\n        f();\n    }\n    f();",
        "Follow the indentation: each { needs its own }.";
    Quote: Compiler, "puts(\"a);\n" => "puts(\"a\");\n",
        "Count the quotation marks on this line.";
    Punctuation: Compiler, "if (f(a) b++;" => "if (f(a)) b++;",
        "Look at the signs on this line, and count its brackets.";
}

impl Kind {
    pub fn row(self) -> &'static Row {
        &TABLE[self as usize].1
    }

    /// Whether such code is a slip whatever the program does, so that its edit is no mere guess that happens to help.
    pub fn is_evident(self) -> bool {
        matches!(self, Self::Semicolon | Self::Assignment | Self::Chain | Self::Ampersand | Self::Format)
    }

    /// Its place in the table. Where several edits repair a program, a teacher would make the least rare one.
    pub fn rarity(self) -> usize {
        self as usize
    }

    /// The hint makes a student think, and does not give the edit away.
    pub fn hint(self) -> &'static str {
        self.row().hint
    }
}
