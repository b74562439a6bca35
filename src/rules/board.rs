//! A validated board, with its distances and routes.

use super::{Arrows, Square, numbering, walk};
use crate::error::{Error, MAX_ROUTES, MAX_SQUARES, Result};

pub const START: u8 = 0;

/// A valid board. Squares are numbered so that every arrow leads to a higher number,
/// from start to finish, in an order that depends on the arrows alone.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Board {
    squares: Vec<Square>,
    arrows: Vec<Arrows>,
}

/// The lengths, in arrows, of the shortest and the longest path from a square to finish.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Distance {
    pub fewest: usize,
    pub most: usize,
}

/// The largest and the median absolute value of a board's nonzero points. Both are 1 if every
/// square is worth zero.
pub struct Scale {
    pub highest: f64,
    pub median: f64,
}

impl Board {
    pub fn new(squares: Vec<Square>) -> Result<Self> {
        Self::check_size(squares.len())?;
        let start = require(&squares, "start")?;
        require(&squares, "finish")?;
        for square in &squares {
            square.check()?;
        }
        let squares = numbering::sorted(&squares, start)?;
        let arrows = numbering::arrows_of(&squares)?;
        Ok(Self { squares, arrows })
    }

    /// Fails if a board cannot have `count` squares.
    pub fn check_size(count: usize) -> Result<()> {
        if count > MAX_SQUARES {
            return Err(Error::Limit(format!(
                "the board has {count} squares, and the limit is {MAX_SQUARES} with start and \
                 finish; remove some"
            )));
        }
        Ok(())
    }

    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    pub fn finish(&self) -> u8 {
        self.squares.len() as u8 - 1
    }

    pub fn name(&self, square: u8) -> &str {
        &self.squares[square as usize].name
    }

    pub fn find(&self, name: &str) -> Option<u8> {
        index_of(&self.squares, name)
    }

    pub fn landing(&self, source: u8, roll: u8) -> u8 {
        walk(&self.arrows, source, roll)
    }

    /// Each square's distance to finish.
    pub(super) fn distances(&self) -> Vec<Distance> {
        let mut distances = vec![Distance::default(); self.squares.len()];
        // Arrows lead to higher numbers, so a square's targets are done before it.
        for square in (0..self.finish() as usize).rev() {
            let Arrows { red, blue } = self.arrows[square];
            let by_red = distances[red as usize];
            let by_blue = distances[blue.unwrap_or(red) as usize];
            distances[square] = Distance {
                fewest: 1 + by_red.fewest.min(by_blue.fewest),
                most: 1 + by_red.most.max(by_blue.most),
            };
        }
        distances
    }

    pub fn scale(&self) -> Scale {
        let sizes = self.squares.iter().map(|square| square.points.abs());
        let mut sizes: Vec<_> = sizes.filter(|&size| size > 0).collect();
        sizes.sort_unstable();
        let Some(&highest) = sizes.last() else {
            return Scale {
                highest: 1.0,
                median: 1.0,
            };
        };
        let median = sizes[sizes.len() / 2];
        Scale {
            highest: highest as f64,
            median: median as f64,
        }
    }

    /// Every path from start to finish, as the squares after start. Red arrows come before blue.
    /// Fails if there are more than `MAX_ROUTES`.
    pub fn routes(&self) -> Result<Vec<Vec<u8>>> {
        if self.route_count() > MAX_ROUTES {
            return Err(Error::Limit(
                "the board has more than 100,000 routes, the limit for listing them; follow each \
                 square's next and shortcut instead"
                    .into(),
            ));
        }
        let mut routes = Vec::new();
        self.complete_routes(START, &mut Vec::new(), &mut routes);
        Ok(routes)
    }

    fn route_count(&self) -> u64 {
        let finish = self.finish() as usize;
        let mut routes_from = vec![0_u64; self.squares.len()];
        routes_from[finish] = 1;
        for square in (0..finish).rev() {
            for target in self.arrows[square].targets() {
                let onward = routes_from[target as usize];
                routes_from[square] = routes_from[square].saturating_add(onward);
            }
        }
        routes_from[START as usize]
    }

    /// Appends to `routes` every route that begins with `path`, which ends on `square`.
    fn complete_routes(&self, square: u8, path: &mut Vec<u8>, routes: &mut Vec<Vec<u8>>) {
        if square == self.finish() {
            routes.push(path.clone());
            return;
        }
        for target in self.arrows[square as usize].targets() {
            path.push(target);
            self.complete_routes(target, path, routes);
            path.pop();
        }
    }
}

fn index_of(squares: &[Square], name: &str) -> Option<u8> {
    let index = squares.iter().position(|square| square.name == name)?;
    Some(index as u8)
}

/// The index of the square called `name`. Fails if there is none.
fn require(squares: &[Square], name: &str) -> Result<u8> {
    index_of(squares, name)
        .ok_or_else(|| Error::Board(format!("the board has no square named '{name}'; add one")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_the_squares_does_not_matter() {
        let mut squares = Board::classic().squares().to_vec();
        squares.reverse();
        assert_eq!(Board::new(squares).unwrap(), **Board::classic());
    }

    #[test]
    fn only_the_first_step_is_blue() {
        let board = Board::classic();
        let landing = |name, roll| board.name(board.landing(board.find(name).unwrap(), roll));
        assert_eq!(
            [landing("o10", 2), landing("o8", 2), landing("i30", 1)],
            ["i16", "o12", "i35"]
        );
        assert_eq!(landing("o38", 5), "finish");
    }

    #[test]
    fn the_classic_board_has_four_routes() {
        let lengths: Vec<_> = Board::classic()
            .routes()
            .unwrap()
            .iter()
            .map(Vec::len)
            .collect();
        assert_eq!(lengths, [21, 23, 17, 13]);
        let from_start = Board::classic().distances()[0];
        assert_eq!([from_start.fewest, from_start.most], [13, 23]);
    }

    #[test]
    fn the_error_for_a_loop_lists_its_squares() {
        let mut squares = Board::classic().squares().to_vec();
        squares[2].shortcut = Some("o2".into());
        let Err(Error::Board(message)) = Board::new(squares) else {
            panic!("accepted")
        };
        assert!(message.contains("'o2' -> 'o4' -> 'o2'"), "{message}");
    }
}
