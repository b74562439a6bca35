//! How a roll follows the arrows.

/// The red and the blue arrow out of a square. Finish's red arrow leads to itself.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Arrows {
    pub red: u8,
    pub blue: Option<u8>,
}

impl Arrows {
    /// The different squares that they lead to, red first.
    pub(super) fn targets(self) -> impl DoubleEndedIterator<Item = u8> {
        let other = self.blue.filter(|&blue| blue != self.red);
        std::iter::once(self.red).chain(other)
    }
}

/// Where a roll takes a piece: the first step is blue if it can be, and every other is red.
pub fn walk(arrows: &[Arrows], source: u8, roll: u8) -> u8 {
    let Arrows { red, blue } = arrows[source as usize];
    let mut square = blue.unwrap_or(red);
    for _ in 1..roll {
        square = arrows[square as usize].red;
    }
    square
}
