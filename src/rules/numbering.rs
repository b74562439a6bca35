//! Numbering the squares so that every arrow leads to a higher number.

use std::collections::HashMap;

use super::{Arrows, Square, suggestion};
use crate::error::{Error, Result, quoted};

/// The arrows of each square, with names resolved to indices into `squares`. Fails on a duplicate
/// or unknown name.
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
            "its '{field}' leads to {}, which is not a square{}; add that square, or correct the \
             name",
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

/// The squares in topological order, beginning with the one at index `start`. The order depends
/// only on the arrows. Fails on a loop or an unreachable square.
pub fn sorted(squares: &[Square], start: u8) -> Result<Vec<Square>> {
    let mut traversal = Traversal {
        squares,
        arrows: arrows_of(squares)?,
        path: Vec::new(),
        done: Vec::new(),
    };
    traversal.visit(start)?;
    // Visit the rest too, to find loops that cannot be reached from start.
    for square in 0..squares.len() as u8 {
        traversal.visit(square)?;
    }
    if let Some(unreachable) = without_incoming_arrow(&traversal.arrows, start) {
        return Err(squares[unreachable as usize].error(
            "no arrow leads to it; make it another square's next or shortcut, or remove it",
        ));
    }
    let order = traversal.done.iter().rev();
    Ok(order
        .map(|&index| squares[index as usize].clone())
        .collect())
}

/// The first square other than `start` that no arrow leads to. If there is none, and no loop, then
/// every square can be reached from start.
fn without_incoming_arrow(arrows: &[Arrows], start: u8) -> Option<u8> {
    let targets: Vec<_> = arrows.iter().flat_map(|out| out.targets()).collect();
    (0..arrows.len() as u8).find(|square| *square != start && !targets.contains(square))
}

/// A depth-first traversal of the arrows.
struct Traversal<'a> {
    squares: &'a [Square],
    arrows: Vec<Arrows>,
    /// The squares that led to the current one.
    path: Vec<u8>,
    /// The visited squares in postorder: each comes after all those that it leads to.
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

    /// The error for a path that has returned to `square`.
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
