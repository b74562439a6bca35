//! Squares and the arrows between them.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, MAX_POINTS, MAX_ROUTES, MAX_SQUARES, Result, quoted};

pub const START: u8 = 0;

/// A square as its designer describes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Square {
    pub name: String,
    pub points: i64,
    pub next: Option<String>,
    pub shortcut: Option<String>,
    pub xy: Option<[f64; 2]>,
}

impl Hash for Square {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, self.points, &self.next, &self.shortcut).hash(state);
    }
}

/// The red and the blue arrow out of a square. Finish's red arrow leads to itself.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Arrows {
    pub red: u8,
    pub blue: Option<u8>,
}

impl Arrows {
    fn targets(self) -> impl DoubleEndedIterator<Item = u8> {
        [self.red]
            .into_iter()
            .chain(self.blue.filter(|&blue| blue != self.red))
    }
}

/// Where a roll takes a piece: the first step is blue if it can be, and every other is red.
pub fn walk(arrows: &[Arrows], source: u8, roll: u8) -> u8 {
    let Arrows { red, blue } = arrows[source as usize];
    (1..roll).fold(blue.unwrap_or(red), |square, _| arrows[square as usize].red)
}

/// A valid board. Squares are numbered so that every arrow leads to a higher number,
/// from start to finish, in an order that depends on the arrows alone.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Board {
    squares: Vec<Square>,
    arrows: Vec<Arrows>,
}

fn broken(square: &Square, cause: impl std::fmt::Display) -> Error {
    Error::Board(format!("square {}: {cause}", quoted(&square.name)))
}

/// For a name that is no square's: a question that offers the nearest, if any is near.
pub fn suggestion(squares: &[Square], name: &str) -> String {
    // Decomposed, a Korean name differs by the keys that were pressed.
    let keys = |name: &str| name.nfd().take(100).collect::<String>();
    let distance = |square: &Square| {
        strsim::osa_distance(
            &keys(&square.name).to_lowercase(),
            &keys(name).to_lowercase(),
        )
    };
    // Of names equally near, one with the same letters comes first.
    let lacks_letters = |square: &Square| {
        !keys(name)
            .chars()
            .all(|letter| keys(&square.name).contains(letter))
    };
    match squares
        .iter()
        .min_by_key(|square| (distance(square), lacks_letters(square)))
    {
        Some(twin) if twin.name.nfd().eq(name.nfd()) => {
            format!(
                " ({} only looks the same: their Unicode forms, NFC and NFD, differ)",
                quoted(&twin.name)
            )
        }
        Some(near) if distance(near) <= 1 + keys(name).chars().count() / 4 => {
            format!(" (did you mean {}?)", quoted(&near.name))
        }
        _ => String::new(),
    }
}

impl Board {
    pub fn new(squares: Vec<Square>) -> Result<Self> {
        Self::check_size(squares.len())?;
        let find = |name: &str| {
            let lacking =
                || Error::Board(format!("the board has no square named '{name}'; add one"));
            squares
                .iter()
                .position(|square| square.name == name)
                .ok_or_else(lacking)
        };
        let start = find("start")? as u8;
        find("finish")?;
        squares.iter().try_for_each(check_square)?;

        let arrows = resolve(&squares)?;
        let mut order = Vec::new();
        visit(&squares, &arrows, start, &mut Vec::new(), &mut order)?;
        let strays = || (0..squares.len() as u8).filter(|square| !order.contains(square));
        if let Some(stray) = strays().next() {
            let is_led_to = |square| {
                arrows
                    .iter()
                    .any(|from| from.targets().any(|to| to == square))
            };
            let first = strays().find(|&square| !is_led_to(square)).unwrap_or(stray);
            visit(&squares, &arrows, first, &mut Vec::new(), &mut Vec::new())?;
            let cause =
                "no arrow leads to it; make it another square's next or shortcut, or remove it";
            return Err(broken(&squares[first as usize], cause));
        }
        let squares: Vec<_> = order
            .iter()
            .rev()
            .map(|&square| squares[square as usize].clone())
            .collect();
        Ok(Self {
            arrows: resolve(&squares)?,
            squares,
        })
    }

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
        self.squares
            .iter()
            .position(|square| square.name == name)
            .map(|square| square as u8)
    }

    pub fn landing(&self, source: u8, roll: u8) -> u8 {
        walk(&self.arrows, source, roll)
    }

    /// Works back from finish: each square's value comes from those that its arrows lead to.
    fn fold_back<T: Copy>(
        &self,
        at_finish: T,
        from_next: impl Fn(T) -> T,
        merge: impl Fn(T, T) -> T,
    ) -> Vec<T> {
        let mut values = vec![at_finish; self.squares.len()];
        for square in (0..self.finish() as usize).rev() {
            let ways = self.arrows[square]
                .targets()
                .map(|target| from_next(values[target as usize]));
            values[square] = ways.reduce(&merge).unwrap_or(at_finish);
        }
        values
    }

    /// The fewest and the most arrows between each square and finish.
    pub fn distances(&self) -> Vec<(usize, usize)> {
        self.fold_back(
            (0, 0),
            |(near, far)| (near + 1, far + 1),
            |a, b| (a.0.min(b.0), a.1.max(b.1)),
        )
    }

    /// The largest and the median size of the points that are not zero.
    pub fn scale(&self) -> (f64, f64) {
        let mut sizes: Vec<_> = self
            .squares
            .iter()
            .map(|square| square.points.abs())
            .filter(|&size| size > 0)
            .collect();
        sizes.sort_unstable();
        sizes.last().map_or((1.0, 1.0), |&largest| {
            (largest as f64, sizes[sizes.len() / 2] as f64)
        })
    }

    /// Every path from start to finish, red first, without start itself.
    pub fn routes(&self) -> Result<Vec<Vec<u8>>> {
        if self.fold_back(1, |count| count, u64::saturating_add)[START as usize] > MAX_ROUTES {
            return Err(Error::Limit(
                "the board has more than 100,000 routes, the limit for listing them; follow each \
                 square's next and shortcut instead"
                    .into(),
            ));
        }
        let (mut routes, mut begun) = (Vec::new(), vec![Vec::new()]);
        while let Some(path) = begun.pop() {
            match path.last().copied().unwrap_or(START) {
                end if end == self.finish() => routes.push(path),
                end => begun.extend(
                    self.arrows[end as usize]
                        .targets()
                        .rev()
                        .map(|to| [&path[..], &[to]].concat()),
                ),
            }
        }
        Ok(routes)
    }
}

fn check_square(square: &Square) -> Result<()> {
    let Square {
        name,
        points,
        next,
        shortcut,
        xy,
    } = square;
    let is_unprintable =
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    let cause = if name.trim().is_empty() || name.chars().any(is_unprintable) {
        "its name is blank or holds a control character; rename it".into()
    } else if *points != 0 && (name == "start" || name == "finish") {
        format!("it has {points} points, but start and finish are worth 0; remove them")
    } else if name == "finish" && (next.is_some() || shortcut.is_some()) {
        "no arrow may leave it; remove its next and shortcut".into()
    } else if name != "finish" && next.is_none() {
        "it has no 'next'; name the square that its red arrow leads to".into()
    } else if xy.is_some_and(|xy| !xy.iter().all(|value| value.is_finite())) {
        format!(
            "its xy is {:?}; use two finite numbers",
            xy.unwrap_or_default()
        )
    } else if !(-MAX_POINTS..=MAX_POINTS).contains(points) {
        return Err(Square::too_many_points(name, points));
    } else {
        return Ok(());
    };
    Err(broken(square, cause))
}

impl Square {
    pub fn too_many_points(name: &str, points: impl std::fmt::Display) -> Error {
        Error::Limit(format!(
            "square {}: {points} points pass the limit of ±10,000; scale the points down",
            quoted(name)
        ))
    }
}

/// Turns the names on the arrows into numbers.
fn resolve(squares: &[Square]) -> Result<Vec<Arrows>> {
    let mut numbers = HashMap::new();
    for (number, square) in squares.iter().enumerate() {
        if numbers.insert(&square.name, number as u8).is_some() {
            return Err(broken(square, "the name is given twice; rename one"));
        }
    }
    let arrows_of = |square: &Square| {
        let number = |field: &str, name: &String| {
            let cause = || {
                format!(
                    "its {field} leads to {}, which is no square{}; add it or mend the name",
                    quoted(name),
                    suggestion(squares, name)
                )
            };
            numbers
                .get(name)
                .copied()
                .ok_or_else(|| broken(square, cause()))
        };
        Ok(Arrows {
            red: number("next", square.next.as_ref().unwrap_or(&square.name))?,
            blue: square
                .shortcut
                .as_ref()
                .map(|name| number("shortcut", name))
                .transpose()?,
        })
    };
    squares.iter().map(arrows_of).collect()
}

/// Lists each square in `order` after all that it leads to, and refuses a loop.
fn visit(
    squares: &[Square],
    arrows: &[Arrows],
    square: u8,
    path: &mut Vec<u8>,
    order: &mut Vec<u8>,
) -> Result<()> {
    let described = &squares[square as usize];
    if let Some(entry) = path.iter().position(|&earlier| earlier == square) {
        let names = path[entry..]
            .iter()
            .chain([&square])
            .map(|&step| quoted(&squares[step as usize].name));
        let names = names.collect::<Vec<_>>().join(" -> ");
        return Err(broken(
            described,
            format!("the arrows form a loop, {names}; point one of them onward"),
        ));
    }
    if order.contains(&square) {
        return Ok(());
    }
    if described.next.is_some() {
        path.push(square);
        for target in arrows[square as usize].targets().rev() {
            visit(squares, arrows, target, path, order)?;
        }
        path.pop();
    }
    order.push(square);
    Ok(())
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
        assert_eq!(Board::classic().distances()[0], (13, 23));
    }

    #[test]
    fn a_loop_is_listed() {
        let mut squares = Board::classic().squares().to_vec();
        squares[2].shortcut = Some("o2".into());
        let Err(Error::Board(message)) = Board::new(squares) else {
            panic!("accepted")
        };
        assert!(message.contains("'o2' -> 'o4' -> 'o2'"), "{message}");
    }
}
