//! What each of the compiler's warnings means, and what to do about it.

use crate::marking::description::Description;
use crate::program::toolchain::Warning;

/// The words for one kind of warning. `{}` stands for the first name that the compiler quotes.
struct Meaning {
    kind: &'static str,
    /// The compiler must say this too. Of the rows for one kind, the first that fits counts.
    says: &'static str,
    title: &'static str,
    advice: &'static str,
}

const fn row(kind: &'static str, says: &'static str, title: &'static str, advice: &'static str) -> Meaning {
    Meaning { kind, says, title, advice }
}

#[rustfmt::skip]
const MEANINGS: &[Meaning] = &[
    // Comparisons and conditions.
    row("comparison between pointer and integer", "", "a letter or a number is compared with a text or an array", "One letter takes single quotes: 'Y', not \"Y\". One box of an array takes [ ]."),
    row("-Waddress", "string literal", "texts cannot be compared with ==", "Use strcmp, or compare one letter in single quotes, such as 'Y'."),
    row("-Waddress", "address of", "( ) or [ ] is missing after a name", "To call a function, write `{}()`. For one box of an array, add [ ]."),
    row("-Waddress", "", "a test always has the same result", "It compares where an array is, and not what is in it."),
    row("-Wparentheses", "assignment", "a test has = in it", "To compare, write ==."),
    row("-Wparentheses", "'else'", "an else may belong to another if", "Put { } around the lines of each if."),
    row("-Wparentheses", "X<=Y<=Z", "a test has two comparisons in a row", "Write `a <= x && x <= b`, not `a <= x <= b`."),
    row("-Wparentheses", "comparison in operand of '=='", "a test has two comparisons in a row", "Write `a == b && b == c`, not `a == b == c`."),
    row("-Wparentheses", "", "a test needs more brackets", "Add ( ) to show what comes first."),
    row("-Wbool-compare", "", "a test always has the same result", "Write `a <= x && x <= b`, not `a <= x <= b`."),
    row("-Wtautological-compare", "", "a test always has the same result", "Are its two sides the same?"),
    row("-Wint-in-bool-context", "", "a number is used as a test", "Compare it with something, such as != 0."),
    row("-Wpointer-compare", "", "a text is compared with a letter", "Add [ ] to take one letter of the text."),
    row("-Wmisleading-indentation", "", "a line looks as if it is in an if or a loop, but it is not", "Look for an extra ; or for missing { }."),
    row("-Wswitch", "", "a switch does not fit its values", "Look at its cases, and add a default."),
    row("-Wswitch-unreachable", "", "a line never runs", "Move it under a case, or above the switch."),

    // Functions.
    row("-Wimplicit-function-declaration", "", "a function is used before it is declared", "Add the #include for `{}`, or put its prototype above."),
    row("-Wimplicit-int", "", "a type is missing", "Write the type, such as int, before the name."),
    row("-Wreturn-type", "returning void", "a void function returns a value", "Take the value out, or change the type of the function."),
    row("-Wreturn-type", "", "a function does not always return a value", "End it with `return` and a value, or make it void."),
    row("-Wreturn-local-addr", "", "a function returns its own array or variable", "That is gone when the function ends. Pass it in as a parameter."),
    row("-Wmain", "", "main has the wrong type", "Write `int main(void)`."),

    // Values and their types.
    row("-Wformat", "too many", "printf or scanf has an extra value", "Each value needs its own %."),
    row("-Wformat", "matching", "printf or scanf needs one more value", "Each % needs its own value."),
    row("-Wformat", "*', but", "a % does not fit its variable", "scanf needs & before a variable. Use %d for an int, %c for a char, %lf for a double and %s for a text."),
    row("-Wformat", "", "a % does not fit its value", "Use %d for an int, %c for a char, %f for a float and %s for a text."),
    row("-Wuninitialized", "", "a variable has no value", "Give `{}` a first value."),
    row("-Wint-conversion", "", "a letter or a number is mixed up with a text or an array", "One letter takes single quotes: 'X', not \"X\". Look also for a missing & or [ ]."),
    row("-Wincompatible-pointer-types", "", "an array or a pointer has the wrong type", "Give both sides the same type, and the same sizes in [ ]."),
    row("-Wint-to-pointer-cast", "", "a number is used as a pointer", "Is a & missing?"),
    row("-Wpointer-to-int-cast", "", "a pointer is used as a number", "Is a * or a [ ] missing?"),
    row("-Wpointer-sign", "", "signed and unsigned are mixed", "Give both sides the same type."),
    row("-Wdiscarded-qualifiers", "", "a const value may be changed", "Write const on both sides, or on none."),
    row("-Wmultichar", "", "single quotes hold more than one letter", "One char holds one letter, so 10 does not fit. A text takes double quotes."),
    row("-Woverflow", "", "a value is too big for its variable", "Use a bigger type, or a smaller value."),
    row("-Wdiv-by-zero", "", "a number is divided by 0", "Look at what stands after / or %."),
    row("-Wsequence-point", "", "a variable is changed and used in one statement", "Put its ++, -- or = on a line of its own."),

    // Arrays.
    row("-Wchar-subscripts", "", "a char is used as an index", "Use an int between [ and ]."),
    row("-Wmissing-braces", "", "the rows of an array need { }", "Put { } around the values of each row."),
    row("excess elements in an initializer", "", "an array has too many values", "Make the array bigger, or give it fewer values."),
    row("-Wsizeof-array-argument", "", "sizeof does not know the size of this array", "Pass the size to the function as one more parameter."),
    row("-Wsizeof-pointer-div", "", "sizeof does not know the size of this array", "Keep the size in a variable."),
    row("-Wsizeof-pointer-memaccess", "", "sizeof does not know the size of this array", "Give the number of bytes in another way."),
    row("-Wmemset-elt-size", "", "memset fills only a part of the array", "It counts bytes, so use sizeof."),
    row("-Wmemset-transposed-args", "", "memset has its values in the wrong order", "Write the array, then the value, then the size."),

    // Code that does nothing.
    row("-Wunused-value", "", "a statement does nothing", "Is there a == where you mean =, or a call without ( )?"),
    row("-Wunused-variable", "", "a variable is never used", "Use `{}`, or take it out."),
    row("-Wunused-but-set-variable", "", "a variable is set, but never used", "Use `{}`, or take it out."),
    row("-Wunused-function", "", "a function is never used", "Call `{}`, or take it out."),
    row("-Wunused-label", "", "a label is never used", "Take `{}` out. If you mean `default`, look at its spelling."),
    row("-Wunused-local-typedefs", "", "a type is never used", "Use `{}`, or take it out."),

    // The text of the file.
    row("-Wcomment", "", "a comment may not end where you think", "Look for a missing */, or for a \\ at the end of the line."),
    row("-Wtrigraphs", "", "?? has a special meaning in C", "Write ?\\? for it."),
    row("-Wunknown-pragmas", "", "the compiler does not know this #pragma", "Take it out."),
    row("-Wmultistatement-macros", "", "only the first statement of a macro is in the if or the loop", "Put { } around the macro."),
    row("unknown escape sequence", "", "C does not know the letter after a \\", "Write \\n for a new line, and \\\\ to print one \\."),
    row("extra tokens at the end of a directive", "", "a line that starts with # has something extra at its end", "Such a line takes no ;."),
    row("no semicolon at the end of a struct", "", "a ; is missing in a struct", "Put one after its last member."),
];

/// Whether it only says that something is never used. That seldom causes a fault.
pub fn is_of_unused_code(warning: &Warning) -> bool {
    warning.kind.starts_with("-Wunused") && warning.kind != "-Wunused-value"
}

impl Description {
    /// A warning in words, at its line. It has no cost.
    pub fn of_warning(warning: &Warning) -> Self {
        let fits = |meaning: &&Meaning| meaning.kind == warning.kind && warning.words.contains(meaning.says);
        let (title, mut explanation) = match MEANINGS.iter().find(fits) {
            Some(meaning) => {
                let name = warning.words.split('\'').nth(1).unwrap_or("it");
                (meaning.title, meaning.advice.replace("`{}", &format!("`{name}")))
            }
            None => ("this line may be wrong", format!("The compiler says: {}.", warning.words.trim_end_matches('.'))),
        };
        if warning.gcc_14_error.is_some() {
            explanation += " In Code::Blocks 25.03 the file does not compile.";
        }
        Self {
            title: format!("Warning: {title}"),
            explanation,
            places: vec![warning.source.clone()],
            log: vec![warning.message.clone()],
            ..Self::default()
        }
    }

    /// Adds to a fault the warnings that may name its cause. Their own words go to the start of its log.
    pub fn add_warnings<'a>(&mut self, warnings: impl IntoIterator<Item = &'a Warning>) {
        self.warnings = warnings.into_iter().map(Self::of_warning).collect();
        self.log.splice(0..0, self.warnings.iter().flat_map(|warning| warning.log.clone()));
    }
}
