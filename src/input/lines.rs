//! The plain lines of a CSV file, which need no CSV parser.

/// The usual shape of a file's lines.
pub struct Layout<'a> {
    pub delimiter: u8,
    pub width: usize,
    /// The positions of the cells that hold the dice.
    pub picks: &'a [usize],
}

impl Layout<'_> {
    /// Writes the line's game as text, if the line has the usual shape. `cells` is only room to
    /// work in.
    pub fn game<'l>(
        &self,
        line: &'l [u8],
        cells: &mut Vec<&'l [u8]>,
        game: &mut Vec<u8>,
    ) -> Option<()> {
        self.split(line, cells)
            .filter(|()| cells.len() == self.width)?;
        game.clear();
        for (count, &pick) in self.picks.iter().enumerate() {
            if count > 0 {
                game.push(b',');
            }
            for &byte in cells.get(pick)?.trim_ascii() {
                // Between commas, only a number or nothing reads just as it would in a cell of its
                // own.
                (self.picks.len() == 1 || byte.is_ascii_digit() || byte == b'.')
                    .then(|| game.push(byte))?;
            }
        }
        Some(())
    }

    /// Gives up on any quote that is not one of a pair around a whole cell.
    fn split<'l>(&self, mut line: &'l [u8], cells: &mut Vec<&'l [u8]>) -> Option<()> {
        cells.clear();
        loop {
            let (cell, rest) = if let [b'"', inside @ ..] = line {
                let end = inside.iter().position(|&byte| byte == b'"')?;
                (&inside[..end], &inside[end + 1..])
            } else {
                line.split_at(
                    line.iter()
                        .position(|&byte| byte == self.delimiter || byte == b'"')
                        .unwrap_or(line.len()),
                )
            };
            cells.push(cell);
            let Some((&after, later)) = rest.split_first() else {
                return Some(());
            };
            line = (after == self.delimiter).then_some(later)?;
        }
    }
}
