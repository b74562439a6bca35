use super::*;

fn read(mut reader: Reader, text: &str) -> Result<Vec<u8>, (FaultKind, Option<Place>)> {
    reader
        .read_cell(Cell::Text(text))
        .map(<[u8]>::to_vec)
        .map_err(|fault| (fault.kind, fault.place))
}

#[test]
fn every_spelling_gives_the_same_rolls() {
    for text in [
        "452",
        "452.0",
        " 4, 5 ,2,,",
        "4\u{a0}5\t2",
        "[ 4.  5.\n 2. nan]",
        "('4', \"5\", np.int64(2))",
        "４，５　２",
    ] {
        assert_eq!(read(Reader::new(5), text), Ok(vec![4, 5, 2]), "{text}");
    }
}

#[test]
fn digits_split_only_when_they_are_the_whole_game() {
    assert_eq!(
        read(Reader::new(5), "1 2 11"),
        Err((FaultKind::Value, Some(Place::Roll(2))))
    );
    assert_eq!(
        read(Reader::new(5), "[12]"),
        Err((FaultKind::Value, Some(Place::Roll(0))))
    );
    assert_eq!(read(Reader::new(12), "12"), Ok(vec![12]));
}

#[test]
fn an_empty_game_a_missing_game_and_a_gap_differ() {
    assert_eq!(read(Reader::new(5), "[]"), Ok(vec![]));
    assert_eq!(read(Reader::new(5), " "), Err((FaultKind::Missing, None)));
    assert_eq!(
        read(Reader::new(5), "1,,2"),
        Err((FaultKind::Value, Some(Place::Roll(1))))
    );
}

/// Every text of `length` characters from `symbols`.
fn all_texts(symbols: &[u8], length: u32) -> impl Iterator<Item = Vec<u8>> {
    let base = symbols.len();
    (0..base.pow(length)).map(move |code| {
        let symbol = |place| symbols[code / base.pow(place) % base];
        (0..length).map(symbol).collect()
    })
}

#[test]
fn the_fast_path_agrees_with_the_general_parser() {
    let short = (0..=4).flat_map(|length| all_texts(b"1569:0 \t\n,;[]()?ADE", length));
    let long = (5..=6).flat_map(|length| all_texts(b"16 ,[])", length));
    for text in short.chain(long) {
        let readers = [
            Reader::new(5),
            Reader::new(12),
            Reader::for_patterns(5),
            Reader::for_orders(4),
        ];
        for mut reader in readers {
            let general = reader.read_any_text(&text).map(<[u8]>::to_vec);
            let plain = reader.read_text(&text).map(<[u8]>::to_vec);
            assert_eq!(plain, general, "{}", text.escape_ascii());
        }
    }
}
