//! Bit sets of places and of habits.

use super::Habit;

#[derive(Clone, Copy)]
pub struct PlaceSet(u64);

impl PlaceSet {
    pub const EMPTY: Self = Self(0);

    pub fn contains(self, place: u8) -> bool {
        self.0 & (1 << place) != 0
    }

    pub fn insert(&mut self, place: u8) {
        self.0 |= 1 << place;
    }

    pub fn remove(&mut self, place: u8) {
        self.0 &= !(1 << place);
    }
}

#[derive(Clone, Copy)]
pub struct Habits(u32);

impl Habits {
    pub const NONE: Self = Self(0);

    pub fn contains(self, habit: Habit) -> bool {
        self.0 & (1 << habit as u8) != 0
    }

    pub fn insert(&mut self, habit: Habit) {
        self.0 |= 1 << habit as u8;
    }
}
