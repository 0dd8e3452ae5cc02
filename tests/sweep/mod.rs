//! A sweep tries one thing on many programs. `cargo test` takes its first few, and `--include-ignored` adds the rest.

/// Which of a sweep's programs a test takes. No program is in both parts, so a whole run builds each once.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Sample,
    Rest,
}

impl Part {
    /// This part of `rows`, of which the first `sample_size` are the sample.
    pub fn of<T>(self, sample_size: usize, rows: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut sample: Vec<T> = rows.into_iter().collect();
        assert!(sample.len() > sample_size, "a sweep needs more rows than its sample");
        let rest = sample.split_off(sample_size);
        match self {
            Self::Sample => sample,
            Self::Rest => rest,
        }
    }
}

/// Makes the tests `name::sample` and `name::rest` of a function `name(part: Part)`.
macro_rules! sweep {
    ($name:ident) => {
        mod $name {
            #[test]
            fn sample() {
                super::$name($crate::sweep::Part::Sample);
            }

            #[test]
            #[ignore = "slow: the rest of a sweep over many programs"]
            fn rest() {
                super::$name($crate::sweep::Part::Rest);
            }
        }
    };
}

pub(crate) use sweep;
