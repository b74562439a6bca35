//! Dice Yut: its rules, exact solvers for them, and their Python bindings.
//!
//! Imports run one way: `python` → `log` → `batch` → `solving` and `input` → `rules` and `work` →
//! `error`.

pub mod batch;
pub mod error;
pub mod input;
pub mod log;
#[cfg(feature = "python")]
mod python;
pub mod rules;
pub mod solving;
pub mod work;
