//! The board of the original puzzle: a ring with a cross inside.

use std::f64::consts::TAU;
use std::sync::{Arc, LazyLock};

use super::{Board, Square};

/// The number of rolls in a game of the original puzzle.
pub const CLASSIC_TURNS: usize = 10;

const RADIUS: f64 = 4.0;

/// The ring's squares are worth 2, 4, 6 and so on, up to this.
const LAST_ON_RING: i64 = 40;

static CLASSIC: LazyLock<Arc<Board>> = LazyLock::new(|| {
    let mut squares = vec![
        off_ring("start", 0, Some("o2"), [-1.6, -4.95]),
        off_ring("i13", 13, Some("i16"), [-3.0, 0.0]),
        off_ring("i16", 16, Some("i19"), [-2.0, 0.0]),
        off_ring("i19", 19, Some("i25"), [-1.0, 0.0]),
        off_ring("i22", 22, Some("i24"), [0.0, 2.67]),
        off_ring("i24", 24, Some("i25"), [0.0, 1.33]),
        off_ring("i28", 28, Some("i27"), [3.0, 0.0]),
        off_ring("i27", 27, Some("i26"), [2.0, 0.0]),
        off_ring("i26", 26, Some("i25"), [1.0, 0.0]),
        off_ring("i25", 25, Some("i30"), [0.0, 0.0]),
        off_ring("i30", 30, Some("i35"), [0.0, -1.33]),
        off_ring("i35", 35, Some("o40"), [0.0, -2.67]),
        off_ring("finish", 0, None, [0.0, -5.2]),
    ];
    squares.extend((2..=LAST_ON_RING).step_by(2).map(on_ring));
    Arc::new(Board::new(squares).expect("the classic board is valid"))
});

fn off_ring(name: &str, points: i64, next: Option<&str>, xy: [f64; 2]) -> Square {
    Square {
        name: name.into(),
        points,
        next: next.map(String::from),
        shortcut: None,
        xy: Some(xy),
    }
}

fn on_ring(points: i64) -> Square {
    let next = match points {
        LAST_ON_RING => "finish".into(),
        _ => format!("o{}", points + 2),
    };
    let shortcut = match points {
        10 => Some("i13"),
        20 => Some("i22"),
        30 => Some("i28"),
        _ => None,
    };
    // The ring runs anticlockwise from the top, and y grows downward.
    let angle = TAU * points as f64 / LAST_ON_RING as f64;
    let x = rounded(-RADIUS * angle.sin());
    let y = rounded(-RADIUS * angle.cos());
    Square {
        name: format!("o{points}"),
        points,
        next: Some(next),
        shortcut: shortcut.map(String::from),
        xy: Some([x, y]),
    }
}

/// Rounds to two decimals, so that every platform builds the same board. Adding zero turns -0 into
/// 0.
fn rounded(coordinate: f64) -> f64 {
    (coordinate * 100.0).round() / 100.0 + 0.0
}

impl Board {
    pub fn classic() -> &'static Arc<Self> {
        &CLASSIC
    }
}
