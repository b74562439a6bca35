//! The arrows out of a square, and where a roll leads along them.

/// The red and the blue arrow out of a square. Finish's red arrow leads to itself.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Arrows {
    pub red: u8,
    pub blue: Option<u8>,
}

impl Arrows {
    /// The distinct squares that the arrows lead to, red first.
    pub(super) fn targets(self) -> impl DoubleEndedIterator<Item = u8> {
        let other = self.blue.filter(|&blue| blue != self.red);
        std::iter::once(self.red).chain(other)
    }
}

/// The square that `roll` steps from `source` lead to. The first step follows the blue arrow if
/// there is one, and every other step follows the red arrow.
pub fn walk(arrows: &[Arrows], source: u8, roll: u8) -> u8 {
    let Arrows { red, blue } = arrows[source as usize];
    let mut square = blue.unwrap_or(red);
    for _ in 1..roll {
        square = arrows[square as usize].red;
    }
    square
}
