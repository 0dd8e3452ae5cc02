//! What it costs to hand work in late: the table `[late]` of a coursework file.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::Points;

const SECONDS_IN_A_DAY: u64 = 24 * 60 * 60;

/// Every value that can be read is sound, so a file that holds this table has nothing more to validate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table [late], with per_day in it")]
pub struct LatePolicy {
    /// This is lost for each day that has begun.
    // With a function named, serde says that the key is missing. Otherwise `Points` would call it a wrong number.
    #[serde(deserialize_with = "Points::deserialize")]
    pub per_day: Points,
    /// The days are counted from so long after the deadline.
    #[serde(default, deserialize_with = "whole_minutes")]
    pub grace_minutes: u32,
    /// The most that lateness costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most: Option<Points>,
}

impl LatePolicy {
    /// With 15 minutes of grace, the first day begins after 15 minutes, and the second after a day and 15 minutes.
    pub fn days_begun(&self, late_by: Duration) -> u64 {
        let grace = Duration::from_mins(self.grace_minutes.into());
        late_by.saturating_sub(grace).as_secs().div_ceil(SECONDS_IN_A_DAY)
    }

    pub fn cost(&self, late_by: Duration) -> Points {
        let cost = Points::from_f64(self.per_day.as_f64() * self.days_begun(late_by) as f64);
        self.most.map_or(cost, |most| cost.min(most))
    }
}

fn whole_minutes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    u32::deserialize(deserializer)
        .map_err(|_| de::Error::custom("the value must be a whole number of minutes, 0 or more, without quotes"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cost(table: &str, seconds: u64) -> f64 {
        toml::from_str::<LatePolicy>(table).unwrap().cost(Duration::from_secs(seconds)).as_f64()
    }

    #[test]
    fn each_day_that_has_begun_after_the_grace_costs_up_to_the_most() {
        let table = "per_day = 5\ngrace_minutes = 15\nmost = 12";
        let day = SECONDS_IN_A_DAY;
        for (seconds, points) in
            [(0, 0.0), (900, 0.0), (901, 5.0), (day + 900, 5.0), (day + 901, 10.0), (9 * day, 12.0)]
        {
            assert_eq!(cost(table, seconds), points, "{seconds} s");
        }
        assert_eq!(cost("per_day = 2.5", 1), 2.5);
        assert_eq!(cost("per_day = 2.5", 30 * day), 75.0);
    }

    #[test]
    fn an_impossible_table_is_refused_with_its_cause() {
        for (table, cause) in [
            ("most = 30", "per_day"),
            ("per_day = -5", "from 0 to 100"),
            ("per_day = \"5%\"", "from 0 to 100"),
            ("per_day = 5\ngrace_minutes = -1", "whole number of minutes"),
            ("per_day = 5\ngrace_minutes = 1.5", "whole number of minutes"),
            ("per_day = 5\nper_hour = 1", "per_hour"),
        ] {
            let error = toml::from_str::<LatePolicy>(table).unwrap_err();
            assert!(error.message().contains(cause), "{table}: {error}");
        }
    }
}
