//! The board of the original puzzle: a ring with a cross inside.

use std::f64::consts::TAU;
use std::sync::{Arc, LazyLock};

use super::{Board, Square};

const RADIUS: f64 = 4.0;

/// Name, points, next and place of each square off the ring.
const OFF_RING: [(&str, i64, Option<&str>, [f64; 2]); 13] = [
    ("start", 0, Some("o2"), [-1.6, -4.95]),
    ("i13", 13, Some("i16"), [-3.0, 0.0]),
    ("i16", 16, Some("i19"), [-2.0, 0.0]),
    ("i19", 19, Some("i25"), [-1.0, 0.0]),
    ("i22", 22, Some("i24"), [0.0, 2.67]),
    ("i24", 24, Some("i25"), [0.0, 1.33]),
    ("i28", 28, Some("i27"), [3.0, 0.0]),
    ("i27", 27, Some("i26"), [2.0, 0.0]),
    ("i26", 26, Some("i25"), [1.0, 0.0]),
    ("i25", 25, Some("i30"), [0.0, 0.0]),
    ("i30", 30, Some("i35"), [0.0, -1.33]),
    ("i35", 35, Some("o40"), [0.0, -2.67]),
    ("finish", 0, None, [0.0, -5.2]),
];

fn ring_square(points: i64) -> Square {
    let (sin, cos) = (TAU * points as f64 / 40.0).sin_cos();
    // Rounded so that every platform builds an equal board; adding zero turns -0 into 0.
    let place = |unit: f64| (-RADIUS * unit * 100.0).round() / 100.0 + 0.0;
    let shortcut = match points {
        10 => Some("i13"),
        20 => Some("i22"),
        30 => Some("i28"),
        _ => None,
    };
    Square {
        name: format!("o{points}"),
        points,
        next: Some(if points == 40 {
            "finish".into()
        } else {
            format!("o{}", points + 2)
        }),
        shortcut: shortcut.map(String::from),
        xy: Some([place(sin), place(cos)]),
    }
}

static CLASSIC: LazyLock<Arc<Board>> = LazyLock::new(|| {
    let off_ring = OFF_RING.map(|(name, points, next, xy)| Square {
        name: name.into(),
        points,
        next: next.map(String::from),
        shortcut: None,
        xy: Some(xy),
    });
    let squares = (2..=40)
        .step_by(2)
        .map(ring_square)
        .chain(off_ring)
        .collect();
    Arc::new(Board::new(squares).expect("the classic board is valid"))
});

impl Board {
    pub fn classic() -> &'static Arc<Self> {
        &CLASSIC
    }
}
