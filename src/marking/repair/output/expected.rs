//! What an edit may take from the expected outputs: their fixed words and their layout, and never a value.
//!
//! A text is taken as fixed if it has no digit, comes in several tests, and is no echo of their input.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{has_letter, is_blank};
use crate::marking::repair::site::text;

/// Only the start of the first few tests is read.
const MOST_TESTS: usize = 40;
const MOST_BYTES: usize = 2000;

const LONGEST_TEXT: usize = 80;

pub struct Expected {
    samples: Vec<Sample>,
    /// The commonest fixed texts that stand beside a number.
    pub gaps: Vec<String>,
    /// The commonest lines of words, without their line ends. These need not be fixed.
    pub lines: Vec<String>,
    /// What may stand between the `%` and the letter of a conversion, such as `02` or `.2`.
    pub whole_styles: Vec<String>,
    pub fraction_styles: Vec<String>,
}

/// One test. Its output is cut at its numbers: `a: 1, 2\n` has the gaps `a: `, `, ` and `\n`.
struct Sample {
    lowercase_input: String,
    output: String,
    gaps: Vec<String>,
    numbers: Vec<String>,
}

impl Expected {
    /// Takes the input and the expected output of each test.
    pub fn new<'a>(tests: impl Iterator<Item = (&'a [u8], &'a [u8])>) -> Self {
        let start = |bytes: &[u8]| text(&bytes[..bytes.len().min(MOST_BYTES)]);
        let samples: Vec<_> =
            tests.take(MOST_TESTS).map(|(input, output)| Sample::new(&start(input), start(output))).collect();
        let lines = samples.iter().flat_map(|sample| sample.output.lines());
        let lines = lines.filter(|line| has_letter(line) && !has_digit(line) && line.len() <= LONGEST_TEXT);
        let mut expected = Self {
            lines: commonest(lines.map(String::from), 10),
            whole_styles: commonest(samples.iter().flat_map(Sample::whole_styles), 3),
            fraction_styles: commonest(samples.iter().flat_map(Sample::fraction_styles), 2),
            gaps: Vec::new(),
            samples,
        };
        expected.whole_styles.push(String::new());
        let with_numbers = expected.samples.iter().filter(|sample| !sample.numbers.is_empty());
        let gaps = commonest(with_numbers.flat_map(|sample| sample.gaps.clone()), 40);
        expected.gaps = gaps.into_iter().filter(|gap| expected.is_fixed(gap)).take(6).collect();
        expected
    }

    pub fn contains(&self, text: &str) -> bool {
        self.samples.iter().any(|sample| sample.output.contains(text))
    }

    pub fn is_fixed(&self, text: &str) -> bool {
        let tests = self.samples.iter().filter(|sample| sample.output.contains(text)).count();
        text.len() <= LONGEST_TEXT && (is_blank(text) || tests > 1 && !has_digit(text) && !self.is_echo(text))
    }

    /// Whether every test that prints these words was given them.
    pub fn is_echo(&self, text: &str) -> bool {
        let words = text.trim_ascii().to_ascii_lowercase();
        let mut printing = self.samples.iter().filter(|sample| sample.output.contains(text));
        has_letter(text) && printing.all(|sample| sample.lowercase_input.contains(&words))
    }

    /// Whether every test prints it, although their outputs differ. Then it is no answer, but a heading or a prompt.
    pub fn is_in_every_test(&self, text: &str) -> bool {
        self.samples.iter().all(|sample| sample.output.contains(text))
            && self.samples.iter().any(|sample| sample.output != self.samples[0].output)
    }

    /// The texts that every test prints, and that end as a question does.
    pub fn prompts(&self) -> Vec<String> {
        let first_lines = self.samples.iter().take(1).flat_map(|sample| sample.output.split_inclusive('\n'));
        let mut prompts = Vec::new();
        for mut rest in first_lines {
            while let Some(sign) = rest.find([':', '?']) {
                let after = rest[sign + 1..].trim_ascii_start();
                prompts.push(rest[..rest.len() - after.len()].to_owned());
                rest = after;
            }
        }
        prompts.retain(|prompt| has_letter(prompt) && self.is_fixed(prompt) && self.is_in_every_test(prompt));
        commonest(prompts.into_iter(), 4)
    }

    /// The texts around so many numbers that fill whole lines. For two numbers, `a: 1, 2\n` gives `a: `, `, ` and `\n`.
    pub fn layouts(&self, numbers: usize) -> Vec<Vec<String>> {
        let mut layouts = Vec::new();
        for Sample { gaps, .. } in &self.samples {
            for (start, window) in gaps.windows(numbers + 1).enumerate().take(8) {
                let starts_line = start == 0 || window[0].contains('\n');
                let ends_line = start + window.len() == gaps.len() || window[numbers].contains('\n');
                if starts_line && ends_line {
                    let mut layout = window.to_vec();
                    layout[0] = window[0].rsplit('\n').next().unwrap_or_default().into();
                    layout[numbers] = window[numbers].split_inclusive('\n').next().unwrap_or_default().into();
                    layouts.push(layout);
                }
            }
        }
        let mut layouts = commonest(layouts.into_iter(), 4);
        layouts.retain(|layout| layout.iter().all(|text| self.is_fixed(text)));
        layouts
    }
}

impl Sample {
    fn new(input: &str, output: String) -> Self {
        let (mut gaps, mut numbers) = (Vec::new(), Vec::new());
        let mut rest = &*output;
        while let Some(start) = rest.find(|character: char| character.is_ascii_digit()) {
            let digits_from = |at: usize| at + rest[at..].bytes().take_while(u8::is_ascii_digit).count();
            let mut end = digits_from(start);
            if rest[end..].starts_with('.') && digits_from(end + 1) > end + 1 {
                end = digits_from(end + 1);
            }
            // The `-` of `3-4` parts two numbers, and any other is a sign.
            let gap = &rest[..start];
            let is_between_numbers = gap == "-" && !numbers.is_empty();
            gaps.push(if is_between_numbers { gap } else { gap.strip_suffix('-').unwrap_or(gap) }.to_owned());
            numbers.push(rest[start..end].to_owned());
            rest = &rest[end..];
        }
        gaps.push(rest.into());
        Self { lowercase_input: input.to_ascii_lowercase(), output, gaps, numbers }
    }

    /// The widths that its whole numbers may have been padded to, with zeros or with spaces on either side.
    fn whole_styles(&self) -> Vec<String> {
        let mut styles = Vec::new();
        for (index, number) in self.numbers.iter().enumerate().filter(|(_, number)| !number.contains('.')) {
            let before = self.gaps[index].bytes().rev().take_while(|&byte| byte == b' ').count();
            let after = self.gaps[index + 1].bytes().take_while(|&byte| byte == b' ').count();
            if number.len() > 1 && number.starts_with('0') {
                styles.push(format!("0{}", number.len()));
            }
            if before > 1 {
                styles.extend([before, before - 1].map(|spaces| (spaces + number.len()).to_string()));
            }
            if after > 1 {
                styles.extend([after, after - 1].map(|spaces| format!("-{}", spaces + number.len())));
            }
        }
        styles
    }

    fn fraction_styles(&self) -> Vec<String> {
        let style = |number: &String| match number.split_once('.').map_or(0, |(_, decimals)| decimals.len()) {
            6 => String::new(),
            decimals => format!(".{decimals}"),
        };
        self.numbers.iter().map(style).collect()
    }
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

fn commonest<T: Ord>(items: impl Iterator<Item = T>, most: usize) -> Vec<T> {
    let mut counts = BTreeMap::<T, usize>::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| Reverse(*count));
    counts.into_iter().map(|(item, _)| item).take(most).collect()
}
