//! Numbering the squares so that every arrow leads to a higher number.

use std::collections::HashMap;

use super::{Arrows, Square, suggestion};
use crate::error::{Error, Result, quoted};

/// The arrows of each square, with indices into `squares` for names.
pub fn arrows_of(squares: &[Square]) -> Result<Vec<Arrows>> {
    let mut indices = HashMap::new();
    for (index, square) in (0..).zip(squares) {
        let earlier = indices.insert(square.name.as_str(), index);
        if earlier.is_some() {
            return Err(square.error("the name is given twice; rename one"));
        }
    }
    let follow = |square: &Square, field: &str, name: &str| match indices.get(name) {
        Some(&index) => Ok(index),
        None => Err(square.error(format!(
            "its '{field}' leads to {}, which is no square{}; add that square, or correct the name",
            quoted(name),
            suggestion(squares, name)
        ))),
    };

    let mut arrows = Vec::new();
    for (index, square) in (0..).zip(squares) {
        let red = match &square.next {
            Some(name) => follow(square, "next", name)?,
            None => index,
        };
        let blue = match &square.shortcut {
            Some(name) => Some(follow(square, "shortcut", name)?),
            None => None,
        };
        arrows.push(Arrows { red, blue });
    }
    Ok(arrows)
}

/// The squares in topological order, from the one at `start`. The order depends on the arrows
/// alone. A loop, or a square that cannot be reached, is an error.
pub fn sorted(squares: &[Square], start: u8) -> Result<Vec<Square>> {
    let mut traversal = Traversal {
        squares,
        arrows: arrows_of(squares)?,
        path: Vec::new(),
        done: Vec::new(),
    };
    traversal.visit(start)?;
    // A loop is found even if start does not lead to it.
    for square in 0..squares.len() as u8 {
        traversal.visit(square)?;
    }
    if let Some(stray) = stray(&traversal.arrows, start) {
        return Err(squares[stray as usize].error(
            "no arrow leads to it; make it another square's next or shortcut, or remove it",
        ));
    }
    let order = traversal.done.iter().rev();
    Ok(order
        .map(|&index| squares[index as usize].clone())
        .collect())
}

/// A square other than `start` to which no arrow leads. Without loops, every way back along the
/// arrows ends where none leads, so if there is no such square, start reaches them all.
fn stray(arrows: &[Arrows], start: u8) -> Option<u8> {
    let targets: Vec<_> = arrows.iter().flat_map(|out| out.targets()).collect();
    (0..arrows.len() as u8).find(|square| *square != start && !targets.contains(square))
}

/// A depth-first traversal of the arrows.
struct Traversal<'a> {
    squares: &'a [Square],
    arrows: Vec<Arrows>,
    /// The squares that led to the one at hand.
    path: Vec<u8>,
    /// Each square comes after all those that it leads to.
    done: Vec<u8>,
}

impl Traversal<'_> {
    fn visit(&mut self, square: u8) -> Result<()> {
        if self.path.contains(&square) {
            return Err(self.loop_error(square));
        }
        if self.done.contains(&square) {
            return Ok(());
        }
        let is_finish = self.squares[square as usize].next.is_none();
        if !is_finish {
            self.path.push(square);
            // Blue first, so that red comes first once `done` is reversed.
            for target in self.arrows[square as usize].targets().rev() {
                self.visit(target)?;
            }
            self.path.pop();
        }
        self.done.push(square);
        Ok(())
    }

    /// The path has come back to `square`.
    fn loop_error(&self, square: u8) -> Error {
        let name = |index: u8| quoted(&self.squares[index as usize].name);
        let around = self
            .path
            .iter()
            .copied()
            .skip_while(|&index| index != square);
        let names: Vec<_> = around.chain([square]).map(name).collect();
        self.squares[square as usize].error(format!(
            "the arrows form a loop, {}; point one of them toward finish",
            names.join(" -> ")
        ))
    }
}
