//! One square of a board, as the user defines it.

use std::fmt::Display;
use std::hash::{Hash, Hasher};

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, MAX_POINTS, Result, quoted};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Square {
    pub name: String,
    pub points: i64,
    /// Where the red arrow leads.
    pub next: Option<String>,
    /// Where the blue arrow leads.
    pub shortcut: Option<String>,
    /// The coordinates of the square in pictures.
    pub xy: Option<[f64; 2]>,
}

/// Floats have no hash, so `xy` is left out.
impl Hash for Square {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, self.points, &self.next, &self.shortcut).hash(state);
    }
}

impl Square {
    /// Validates everything that does not depend on other squares.
    pub(super) fn check(&self) -> Result<()> {
        let points = self.points;
        let is_start = self.name == "start";
        let is_finish = self.name == "finish";
        if self.name.trim().is_empty() || self.name.chars().any(is_unprintable) {
            return Err(self.error("its name is blank or holds a control character; rename it"));
        }
        if (is_start || is_finish) && points != 0 {
            return Err(self.error(format!(
                "it must be worth 0 points, not {points}; remove its 'points'"
            )));
        }
        if is_finish && (self.next.is_some() || self.shortcut.is_some()) {
            return Err(self.error("no arrow may leave it; remove its next and shortcut"));
        }
        if !is_finish && self.next.is_none() {
            return Err(self.error("it has no 'next'; name the square that its red arrow leads to"));
        }
        if let Some([x, y]) = self.xy
            && !(x.is_finite() && y.is_finite())
        {
            return Err(self.error(format!(
                "its 'xy' is [{x:?}, {y:?}]; use two finite numbers"
            )));
        }
        if !(-MAX_POINTS..=MAX_POINTS).contains(&points) {
            return Err(self.too_many_points(points));
        }
        Ok(())
    }

    pub(super) fn error(&self, cause: impl Display) -> Error {
        Error::Board(format!("square {}: {cause}", quoted(&self.name)))
    }

    pub fn too_many_points(&self, points: impl Display) -> Error {
        Error::Limit(format!(
            "square {}: {points} points are beyond the limit of ±10,000; scale the points down",
            quoted(&self.name)
        ))
    }
}

/// Whether a character is unfit for the XML of a picture.
fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// A suffix for the message about an unknown `name`, such as ` (did you mean 'i25'?)`. It is empty
/// if no square's name is similar.
pub fn suggestion(squares: &[Square], name: &str) -> String {
    let typed = keystrokes(name);
    let distance = |square: &Square| {
        let own = keystrokes(&square.name);
        strsim::osa_distance(&own.to_lowercase(), &typed.to_lowercase())
    };
    let lacks_typed_letters = |square: &Square| {
        let own = keystrokes(&square.name);
        typed.chars().any(|letter| !own.contains(letter))
    };
    // Among equally close names, prefer one that contains all the typed letters.
    let rank = |square: &&Square| (distance(square), lacks_typed_letters(square));
    let Some(nearest) = squares.iter().min_by_key(rank) else {
        return String::new();
    };

    let shown = quoted(&nearest.name);
    // Allow one typo, plus one per four keystrokes.
    let most_typos = 1 + typed.chars().count() / 4;
    if nearest.name.nfd().eq(name.nfd()) {
        format!(" ({shown} only looks the same: their Unicode forms, NFC and NFD, differ)")
    } else if distance(nearest) <= most_typos {
        format!(" (did you mean {shown}?)")
    } else {
        String::new()
    }
}

/// Names are cut to this length for comparison, as edit distance takes quadratic time.
const COMPARED_KEYSTROKES: usize = 100;

/// The start of `name` in decomposed form (NFD), in which a Korean syllable has one character per
/// keystroke.
fn keystrokes(name: &str) -> String {
    name.nfd().take(COMPARED_KEYSTROKES).collect()
}
