//! A run that does not come to its end, or that goes by chance.

use crate::marking::description::Words;
use crate::program::process::Ending;

impl Words {
    /// For a program that does not come to its end. `when` is such as "after the move 3".
    pub fn of_stop(ending: Ending, when: &str) -> Self {
        let endless_loop = "Look for a loop that never stops.";
        let (title, advice) = match ending {
            Ending::Crashes(cause) => ("Your program crashes", &*format!("It is {cause}.")),
            Ending::OutOfMemory => ("Your program uses all the memory", endless_loop),
            Ending::Spins => ("Your program gets stuck", endless_loop),
            Ending::Sleeps => ("Your program gets stuck", "It sleeps or waits for ever."),
            Ending::Floods => ("Your program prints for ever", endless_loop),
            Ending::WantsInput | Ending::Exited(_) => ("Your program does not end", "It waits for more input."),
        };
        Self::new(title, format!("This happens {when}. {advice}"))
    }

    /// `result` is what the garbage changes, such as "the output".
    pub fn of_unset_variable(name: Option<&str>, result: &str) -> Self {
        let variable = name.map_or("A variable".into(), |name| format!("`{name}`"));
        Self::new(
            "A variable has no value",
            format!(
                "{variable} is used before you set it, so {result} may be right on your computer and wrong on your \
                 teacher's. Give it a first value."
            ),
        )
    }
}
