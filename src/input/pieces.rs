//! Parses a piece's letter, for orders, single moves and logs.

use unicode_normalization::UnicodeNormalization;

use super::text;
use crate::error::{Fault, FaultKind};
use crate::rules::letter;

/// The index of the piece called `name`, if it is below `pieces`.
///
/// A name is one letter, in either case and in any of Unicode's forms, such as full-width. It may
/// have spaces or quotes around it, as any item of a list may.
pub fn piece_named(name: &str, pieces: usize) -> Option<u8> {
    let name = text::half_width(name);
    let bare = text::bare(&name).text.trim_matches(is_stripped);
    let capital = to_capital(single_character(bare.chars())?)?;
    (0..pieces as u8).find(|&piece| letter(piece) == capital)
}

/// The fault for a piece that is given as something other than text.
pub fn not_a_letter(shown: impl std::fmt::Display) -> Fault {
    let message = format!("pieces are named by letters, such as 'A', not by {shown}");
    Fault::new(FaultKind::Type, message)
}

/// Whether Python's `str.strip` removes the character: whitespace, and ASCII's four separators.
fn is_stripped(character: char) -> bool {
    character.is_whitespace() || ('\x1c'..='\x1f').contains(&character)
}

/// The character, normalized and in upper case. `None` if it expands to several, as a ligature
/// does.
fn to_capital(character: char) -> Option<char> {
    if character.is_ascii() {
        return Some(character.to_ascii_uppercase());
    }
    single_character(character.nfkc().flat_map(char::to_uppercase))
}

fn single_character(mut characters: impl Iterator<Item = char>) -> Option<char> {
    let first = characters.next()?;
    characters.next().is_none().then_some(first)
}
