//! A fair or a weighted die.

use crate::error::{Error, Result, counted};

/// The exponent of the highest power of two that an `f64` holds.
const MAX_EXPONENT: f64 = 1023.0;

/// The relative frequency of each face. Sums of weights are divided by the total only at the end,
/// so small integer weights give exact sums.
#[derive(Clone, PartialEq)]
pub struct Die {
    weights: Vec<f64>,
    total: f64,
}

impl Die {
    /// A die with the given `weights`, or a fair one. Fails unless there is one finite,
    /// non-negative weight per face, and at least one is positive.
    pub fn new(faces: usize, weights: Option<Vec<f64>>) -> Result<Self> {
        let mut weights = weights.unwrap_or(vec![1.0; faces]);
        let invalid = |cause: String| Err(Error::Value(format!("weights: {cause}")));
        if weights.len() != faces {
            return invalid(format!(
                "{} for a die of {}; give one for each face",
                counted(weights.len(), "number"),
                counted(faces, "face")
            ));
        }
        for (roll, weight) in (1..).zip(&weights) {
            if !weight.is_finite() || *weight < 0.0 {
                return invalid(format!(
                    "roll {roll} has the weight {weight}; use a finite number that is not negative"
                ));
            }
        }
        let max_weight = weights.iter().copied().fold(0.0, f64::max);
        if max_weight == 0.0 {
            return invalid("all are zero; give at least one face a positive weight".into());
        }
        // Scale the largest weight to about 1, so that sums and products stay in range. Dividing by
        // a power of two is exact.
        let exponent = max_weight.log2().floor().min(MAX_EXPONENT);
        let scale = exponent.exp2();
        for weight in &mut weights {
            *weight /= scale;
        }
        Ok(Self {
            total: weights.iter().sum(),
            weights,
        })
    }

    pub fn faces(&self) -> usize {
        self.weights.len()
    }

    /// Each roll with a positive weight, and its probability.
    pub fn chances(&self) -> impl Iterator<Item = (u8, f64)> {
        (1..)
            .zip(&self.weights)
            .filter(|&(_, &weight)| weight > 0.0)
            .map(|(roll, weight)| (roll, weight / self.total))
    }

    /// The expectation of `value` over one roll.
    pub fn mean(&self, value: impl Fn(u8) -> f64) -> f64 {
        let weighted_sum: f64 = (1..)
            .zip(&self.weights)
            .map(|(roll, weight)| weight * value(roll))
            .sum();
        weighted_sum / self.total
    }

    /// The weight of the sequence `rolls`.
    pub fn weight_of(&self, rolls: &[u8]) -> f64 {
        let weight = |&roll: &u8| self.weights[roll as usize - 1];
        rolls.iter().map(weight).product()
    }

    /// The total weight of all sequences of `turns` rolls.
    pub fn total_weight(&self, turns: usize) -> f64 {
        self.total.powi(turns as i32)
    }

    /// The weight of each sequence of `turns` rolls, in lexicographic order, as in a table.
    pub fn sequences(&self, turns: usize) -> Vec<f64> {
        let mut sequences = vec![1.0];
        for _ in 0..turns {
            let mut longer = Vec::with_capacity(sequences.len() * self.weights.len());
            for shorter in sequences {
                longer.extend(self.weights.iter().map(|weight| shorter * weight));
            }
            sequences = longer;
        }
        sequences
    }
}
