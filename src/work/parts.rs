//! Splitting a range of items into tasks.

use std::ops::Range;

/// The numbers `0..items`, cut into consecutive parts of `size`. The last part may be shorter.
#[derive(Clone, Copy)]
pub struct Parts {
    pub items: usize,
    pub size: usize,
}

impl Parts {
    pub fn count(self) -> usize {
        self.items.div_ceil(self.size)
    }

    pub fn get(self, number: usize) -> Range<usize> {
        let start = number * self.size;
        start..self.items.min(start + self.size)
    }
}
