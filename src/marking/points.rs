//! Points, counted exactly in hundredths.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Points are never negative: a difference stops at zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u32);

impl Points {
    pub const ZERO: Self = Self(0);

    pub const fn whole(points: u32) -> Self {
        Self(points * 100)
    }

    /// Rounds to the nearest hundredth. A negative number gives zero.
    pub fn from_f64(points: f64) -> Self {
        Self((points * 100.0).round() as u32)
    }

    /// `part` out of `whole` of these points, to a tenth of a point unless it is all of them.
    pub fn share(self, part: usize, whole: usize) -> Self {
        let tenths = (f64::from(self.0) * part as f64 / whole as f64 / 10.0).round() as u32;
        if part == whole { self } else { Self(tenths * 10).min(self) }
    }

    /// Shares in proportion to `weights`, which add up to these points exactly. Some weight must be above zero.
    pub fn split(self, weights: &[f64]) -> Vec<Self> {
        const STEPS: usize = 1_000_000;
        let whole: f64 = weights.iter().sum();
        let mut weight_so_far = 0.0;
        let mut given = Self::ZERO;
        let mut shares = Vec::with_capacity(weights.len());
        // The running total is rounded, and not each share: 10 in thirds is 3.3, 6.7 and 10, and so 3.3, 3.4 and 3.3.
        for weight in weights {
            weight_so_far += weight;
            let total = self.share((weight_so_far / whole * STEPS as f64).round() as usize, STEPS);
            shares.push(total - given);
            given = total;
        }
        shares
    }

    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl std::ops::Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl std::ops::AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self(points.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.as_f64().fmt(formatter)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(100) {
            serializer.serialize_u32(self.0 / 100)
        } else {
            serializer.serialize_f64(self.as_f64())
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match f64::deserialize(deserializer) {
            Ok(points) if (0.0..=100.0).contains(&points) => Ok(Self::from_f64(points)),
            _ => Err(de::Error::custom("the value must be a number from 0 to 100, without quotes")),
        }
    }
}
