//! A piece's letter, as an order, a single move and a log may write it.

use unicode_normalization::UnicodeNormalization;

use super::text;
use crate::error::{Fault, FaultKind};
use crate::rules::letter;

/// Which of so many pieces `name` stands for, from 0.
///
/// A name is one letter, in either case and in any of Unicode's forms, such as full-width. It may
/// have spaces or quotes around it, as any item of a list may.
pub fn piece_named(name: &str, pieces: usize) -> Option<u8> {
    let name = text::half_width(name);
    let bare = text::bare(&name).text.trim_matches(is_stripped);
    let capital = as_capital(only(bare.chars())?)?;
    (0..pieces as u8).find(|&piece| letter(piece) == capital)
}

/// The fault of a value that is not even text.
pub fn not_a_letter(shown: impl std::fmt::Display) -> Fault {
    let message = format!("pieces are named by letters, such as 'A', not by {shown}");
    Fault::new(FaultKind::Type, message)
}

/// What Python's `str.strip` removes: spaces, and ASCII's four separators.
fn is_stripped(character: char) -> bool {
    character.is_whitespace() || ('\x1c'..='\x1f').contains(&character)
}

/// `None` for a character that stands for several, such as a ligature.
fn as_capital(character: char) -> Option<char> {
    if character.is_ascii() {
        return Some(character.to_ascii_uppercase());
    }
    only(character.nfkc().flat_map(char::to_uppercase))
}

fn only(mut characters: impl Iterator<Item = char>) -> Option<char> {
    let first = characters.next()?;
    characters.next().is_none().then_some(first)
}
