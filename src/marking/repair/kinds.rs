//! The one table of the kinds of slip.

use serde::{Deserialize, Serialize};

use super::site::{Site, Ways};
use super::{confusions, expressions, loops, parameters, statements};

/// The kinds are searched tier by tier, and the likeliest slips come first.
pub const TIERS: usize = 3;

/// How much of the code around it an edit can change the meaning of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Expression,
    Statement,
    /// It changes how a statement joins those on either side.
    Neighbours,
    /// Each of its edits changes a statement by itself, and they may lie far apart.
    Scattered,
    /// It changes several functions.
    File,
}

/// How the edits of a kind are found.
#[derive(Clone, Copy)]
pub enum Method {
    /// They are tried at every site of a program that plays wrongly. The kind has a reach, a tier, and a function that
    /// gives the edits at one site.
    Play(Reach, usize, fn(Site) -> Ways),
    /// What the program should print says how to edit its prints.
    Output(Reach),
    /// It only clears up after another edit.
    Tidying,
    /// The compiler's first error says where to look.
    Compiler,
}

pub struct Row {
    pub method: Method,
    /// It is true of every edit of the kind, or else it is empty.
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

use Method::{Compiler, Output, Play, Tidying};
use Reach::{Expression, File, Neighbours, Scattered, Statement};

// The likeliest slips come first. Candidates are made in the order of these rows, and `Kind::rarity` goes by it, so
// moving a row can change which repair a student is shown.
kinds! {
    Semicolon: Play(Neighbours, 0, statements::semicolon), "if (a); f();" => "if (a) f();",
        "Look just after the condition. A ; there means \"do nothing\". Is that what you want?";
    Assignment: Play(Expression, 0, expressions::assignment), "if (a = 1) f();" => "if (a == 1) f();",
        "One = stores a value. Two == compare. Which do you need here?";
    ReversedSigns: Play(Expression, 0, confusions::reversed_signs), "a =+ 1;" => "a += 1;",
        "Look at the two signs. The = must come second.";
    Chain: Play(Expression, 0, expressions::chain), "if (1 < a < b) f();" => "if (1 < a && a < b) f();",
        "C compares only two values at a time. Write each comparison in full.";
    Ampersand: Play(Expression, 0, expressions::ampersand), "scanf(\"%d\", a);" => "scanf(\"%d\", &a);",
        "scanf needs an address. Look at where & is used.";
    MissingCall: Play(Expression, 0, confusions::missing_call), "while (f) a++;" => "while (f()) a++;",
        "The name of a function does not call it. A call needs ().";
    StringForCharacter: Play(Expression, 0, confusions::string_for_character), "if (a == \"Y\") f();" => "if (a == 'Y') f();",
        "Double quotes make a string. One character needs single quotes.";
    ComparedStrings: Play(Expression, 0, confusions::compared_strings), "\n#include <string.h>\nchar *s; if (s == \"no\") f();" => "\n#include <string.h>\nchar *s; if (strcmp(s, \"no\") == 0) f();",
        "This compares the addresses of two strings, not their letters. Use strcmp.";
    SecondVariable: Play(Statement, 0, confusions::second_variable), "while (a) { int a = f(); }" => "while (a) { a = f(); }",
        "This line makes a second variable with the same name. The first one does not change.";
    Format: Play(Expression, 0, expressions::format), "scanf(\"%c\", &a);" => "scanf(\" %c\", &a);",
        "Look at how this line reads. Does it fit what is typed, with its spaces and Enter?";
    EndOfInput: Play(Expression, 0, loops::end_of_input), "while ((a = getchar()) != ' ') f();" => "while ((a = getchar()) != ' ' && a != EOF) f();",
        "This loop reads too far. What else can come at the end of the text?";
    RestOfLine: Play(Statement, 0, confusions::rest_of_line), "scanf(\"%d\", &a); b = getchar();" => "scanf(\"%d\", &a); while (getchar() != '\\n');\nb = getchar();",
        "The Enter of the last answer is still waiting here. Skip the rest of that line first.";
    Bound: Play(Expression, 0, expressions::bound), "while (a <= b) a++;" => "while (a < b) a++;",
        "Look at the comparison. What happens when the two sides are equal?";
    Logic: Play(Expression, 0, expressions::logic), "if (a < 1 && a > 9) f();" => "if (a < 1 || a > 9) f();",
        "Look at the signs between the conditions. Must all be true, or is one enough?";
    Keyword: Play(Statement, 0, statements::keyword), "if (a < 1) a = f();" => "while (a < 1) a = f();",
        "Should this be tested once, or again and again?";
    OffByOne: Play(Expression, 0, expressions::off_by_one), "for (a = 1; a < b; a++) f();" => "for (a = 0; a < b; a++) f();",
        "A number here is 1 too big or 1 too small.";
    Comparison: Play(Expression, 0, expressions::comparison), "if (a != b) f();" => "if (a == b) f();",
        "Look at the comparison. When should it be true?";
    Arithmetic: Play(Expression, 0, expressions::arithmetic), "a = a / b;" => "a = a % b;",
        "Look at the signs on this line. Work it out by hand for one case.";
    Negation: Play(Expression, 0, expressions::negation), "while (f()) a++;" => "while (!f()) a++;",
        "Something here is the wrong way round. Think about ! and -.";
    StrayJump: Play(Statement, 0, statements::stray_jump), "while (a) { f(); break; }" => "while (a) { f();  }",
        "The program jumps away here. Should it go on, or jump to another place?";
    Braces: Play(Statement, 0, statements::braces), "if (a) f(); a++;" => "if (a) { f(); a++;\n}",
        "Which lines belong inside this if or loop? Only the { } decide.";
    FirstValue: Play(Statement, 0, statements::first_value), "int n; a += n;" => "int n = 0; a += n;",
        "A variable here has no first value.";
    StringEnd: Play(Scattered, 0, loops::string_end), "char s[9]; while (f()) s[a++] = b;" => "char s[9]; while (f()) s[a++] = b;\ns[a] = '\\0';",
        "A string must end with '\\0'. Does this one, after the loop?";
    StrayStatement: Play(Statement, 0, statements::stray_statement), "f(); f();" => "f(); ",
        "Do you need this line?";
    StrayBranch: Play(Statement, 0, statements::stray_branch), "if (a) b++; f();" => " f();",
        "Do you need this if?";
    StrayLoop: Play(Statement, 0, loops::stray), "f(); while (1); a++;" => "f();  a++;",
        "Do you need this loop?";
    ByteCount: Play(Expression, 0, expressions::byte_count), "memset(a, 0, b);" => "memset(a, 0, sizeof(a));",
        "This function counts bytes, not elements. How many bytes does the array have?";
    Digit: Play(Expression, 0, confusions::digit), "char c; if (c <= 9) f();" => "char c; if (c <= '9') f();",
        "The character '7' is not the number 7.";
    WholeDivision: Play(Expression, 0, confusions::whole_division), "float x = a / b;" => "float x = (double)a / b;",
        "In C, 7 / 2 is 3. Do you need the fraction here?";
    LastItem: Play(Statement, 0, loops::last_item), "while ((a = getchar()) > 0) { if (a == 32 && b) f(); }" => "while ((a = getchar()) > 0) { if (a == 32 && b) f(); }\nif (b) f();",
        "When this loop ends, the last piece of the input is not finished.";
    FirstRound: Play(Expression, 0, loops::first_round), "for (int i = 0; i < 9; i++) if (a < b) b = a;" => "for (int i = 0; i < 9; i++) if (i == 0 || a < b) b = a;",
        "The first value has nothing to be compared with yet. What should happen to it?";
    Reset: Play(Statement, 1, statements::reset), "int n = 0; while (a) { n++; }" => "int n = 0; while (a) { n = 0;\nn++; }",
        "What should be done only once here, and what again each time?";
    Variable: Play(Expression, 1, expressions::variable), "f(a, a);" => "f(a, b);",
        "Is each name on this line the one that you mean?";
    Character: Play(Expression, 1, expressions::character), "if (a == 'q' || a == 'q') f();" => "if (a == 'q' || a == 'Q') f();",
        "Look at the character in quotes. Is another one needed?";
    OperandOrder: Play(Expression, 1, expressions::operand_order), "f(b, a);" => "f(a, b);",
        "Are the values on this line in the right order?";
    OtherNumber: Play(Expression, 1, expressions::other_number), "f(1, 1);" => "f(1, -1);",
        "Is each number on this line the one that you mean?";
    Width: Play(Expression, 1, confusions::width), "printf(\"%d \", a);" => "printf(\"%-2d \", a);",
        "How many places should this number take? %3d and %-3d both take three.";
    MissingJump: Play(Statement, 1, statements::missing_jump), "switch (a) { case 1: f(); case 2: ; }" => "switch (a) { case 1: f();\nbreak; case 2: ; }",
        "What runs after this line? Think about break, continue and return.";
    Order: Play(Statement, 1, statements::order), "f(a); a++;" => " a++;\nf(a);",
        "Do these lines run in the right order?";
    MissingElse: Play(Neighbours, 1, statements::missing_else), "if (a) a = 0; if (!a) a = 1;" => "if (a) a = 0; else if (!a) a = 1;",
        "Should this run also when the if before it is true? Think about else.";
    BareElse: Play(Statement, 1, statements::bare_else), "if (a == 1) f(); else b++;" => "if (a == 1) f(); else if (a == 2) b++;",
        "Which cases come to this else? Is it meant for all of them?";
    LastRound: Play(Statement, 1, statements::last_round), "while (a) { f(); a--; }" => "while (a) { f(); a--; }\nf();",
        "Look at the first lines inside this loop. Is one needed once more, after the loop?";
    Mirror: Play(Scattered, 1, confusions::mirror), "if (a < b) f(); if (b >= a) f();" => "if (a > b) f(); if (b <= a) f();",
        "Are these comparisons the right way round?";
    ByValue: Play(File, 1, parameters::by_value), "h(a); }\nvoid h(int n) { n++;" => "h(&a); }\nvoid h(int *n) { (*n)++;",
        "A function gets only a copy of each value. The caller does not see it change.";
    MissingOne: Play(Expression, 2, expressions::missing_one), "f(a);" => "f(a - 1);",
        "A value here is 1 too big or 1 too small.";
    FixedNumber: Play(Expression, 2, expressions::fixed_number), "if (a == 9) f();" => "if (a == b * b) f();",
        "Is this value right in every case? Work it out from a variable.";
    Brackets: Play(Expression, 2, expressions::brackets), "a = a + 1 % b;" => "a = (a + 1) % b;",
        "Which part of this line does C work out first? ( ) can change that.";
    RepeatedCall: Play(Statement, 2, statements::repeated_call), "if (f() == 1) a++; else if (f() == 2) b++;" => "int result = f();\nif (result == 1) a++; else if (result == 2) b++;",
        "Each call does its work again. Call the function once, and keep its result.";
    StrayOperand: Play(Expression, 2, expressions::stray_operand), "if (a && b) f();" => "if (a) f();",
        "Do you need every part of this line?";
    MissingCondition: Play(Expression, 2, expressions::missing_condition), "int m, n; if (m > 1) f();" => "int m, n; if (m > 1 || n > 1) f();",
        "This condition needs one more test. Think of a case that it gets wrong.";
    MissingStatement: Play(Statement, 2, statements::missing_statement), "a = f(); while (a) { b++; }" => "a = f(); while (a) { b++;\na = f(); }",
        "";

    ExtraPrint: Output(Scattered), "puts(\"Type:\"); a = getchar();" => " a = getchar();",
        "Your program prints something here that it should not print.";
    MissingPrompt: Output(Statement), "a = getchar();" => "printf(\"Next: \");\na = getchar();",
        "Your program must print a text before it reads here.";
    LineEnd: Output(Scattered), "printf(\"%d\", a);" => "printf(\"%d\\n\", a);",
        "Where should a new line start? Look at \\n.";
    MissingLineEnd: Output(Statement), "while (f()) putchar(a);" => "while (f()) putchar(a);\nprintf(\"\\n\");",
        "A new line must start after this.";
    Spacing: Output(Scattered), "printf(\"%d \\n\", a);" => "printf(\"%d\\n\", a);",
        "Count the spaces and tabs that this prints.";
    NumberFormat: Output(Scattered), "printf(\"%f\", 1.5);" => "printf(\"%.2f\", 1.5);",
        "How many digits should the number show? Look at what follows the %.";
    Separator: Output(Statement), "for (a = 0; a < b; a++) printf(\"%d \", a);" => "for (a = 0; a < b; a++) { if (a > 0) printf(\" \"); printf(\"%d\", a); }",
        "What is printed between the items? It must not come before the first or after the last.";
    Message: Output(Scattered), "printf(\"Helo %d\", 1);" => "printf(\"Hello %d\", 1);",
        "Compare this text with the right one, letter by letter and space by space.";
    UnusedVariable: Tidying, "int n; n = f(); printf(\"%d\", n);" => " f(); ",
        "";

    PastedCharacter: Compiler, "puts(“a”)；" => "puts(\"a\");",
        "Type the signs on this line again, with an English keyboard.";
    Header: Compiler, "\n#include <stdoi.h>\n" => "\n#include <stdio.h>\n",
        "Look at the spelling of this #include, and at its brackets.";
    MacroSemicolon: Compiler, "\n#define MOST 6;\nif (a > MOST) f();" => "\n#define MOST 6\nif (a > MOST) f();",
        "A #define does not end with ;.";
    Spelling: Compiler, "int count = 0; retrun cuont;" => "int count = 0; return count;",
        "Look at the spelling of each name. Big and small letters are different.";
    Declaration: Compiler, "\n    for (index = 0; index < a; index++) f();" => "\n    int index;\n    for (index = 0; index < a; index++) f();",
        "Declare each name before you use it, and only once.";
    Remainder: Compiler, "float x = a; b = x % 2;" => "float x = a; b = (int)x % 2;",
        "% works only with whole numbers. Should this value be an int?";
    StrayLine: Compiler, "\nthis is my game\nf();" => "\nf();",
        "This line is not C.";
    MissingSemicolon: Compiler, "a++\n    f();" => "a++;\n    f();",
        "Look at the end of the statement.";
    Brace: Compiler, "\n    if (a) {\n        f();\n    f();" => "\n    if (a) {\n        f();\n    }\n    f();",
        "Each { needs its own }.";
    Quote: Compiler, "puts(\"a);\n" => "puts(\"a\");\n",
        "Count the quotation marks on this line.";
    Punctuation: Compiler, "if (f(a) b++;" => "if (f(a)) b++;",
        "Look at the signs on this line, and count its brackets.";
}

impl Kind {
    pub fn row(self) -> &'static Row {
        &TABLE[self as usize].1
    }

    /// There is none for a kind that is never built in a schema.
    pub fn reach(self) -> Option<Reach> {
        match self.row().method {
            Play(reach, ..) | Output(reach) => Some(reach),
            Tidying | Compiler => None,
        }
    }

    /// Whether such code is a slip whatever the program does, so that its edit is no mere guess that happens to help.
    pub fn is_evident(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Semicolon
                | Assignment
                | ReversedSigns
                | Chain
                | Ampersand
                | MissingCall
                | StringForCharacter
                | ComparedStrings
                | SecondVariable
                | Format
        )
    }

    /// Whether such an edit can hardly bring the output nearer by luck. The others are guesses.
    pub fn is_sure(self) -> bool {
        self.is_evident()
            || matches!(self.row().method, Output(_) | Tidying)
            || matches!(self, Self::EndOfInput | Self::FirstValue | Self::StringEnd)
    }

    /// The kind of an edit and a later one that have become one. Its hint must still be true, and a guess stays a guess.
    pub fn joined_with(self, later: Self) -> Self {
        let is_of_text = |kind| matches!(kind, Self::LineEnd | Self::Spacing | Self::NumberFormat | Self::Message);
        match (self, later) {
            (Self::OffByOne, Self::OffByOne) => Self::OtherNumber,
            _ if is_of_text(self) && is_of_text(later) && self != later => Self::Message,
            _ if is_of_text(later) || later == Self::UnusedVariable || later.is_sure() && !self.is_sure() => self,
            _ => later,
        }
    }

    /// Its place in the table. Where several edits repair a program, a teacher would make the least rare one.
    pub fn rarity(self) -> usize {
        self as usize
    }

    /// The hint makes a student think, and does not give the edit away.
    pub fn hint(self) -> Option<&'static str> {
        Some(self.row().hint).filter(|hint| !hint.is_empty())
    }
}
