//! Many games at once: read, check and solve them block by block, on several threads.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::Solver;
use super::table::game_index;
use crate::error::{Error, Result};
use crate::input::{Fault, FaultKind, Reader};
use crate::rules::Rules;
use crate::work::Work;

/// Rows that a thread looks up at a time: their cells stay in the cache between the fetch and the use.
const BLOCK: usize = 2048;

/// Rows read from one column before the next. So few keep all columns streaming from memory at once.
pub const STRIP: usize = 32;

/// Rows read ahead to learn how long the games are.
const SAMPLE: usize = 512;

/// Stored games, one a row.
pub trait Games: Sync {
    fn read<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault>;

    /// The length of every game that has no missing roll, if the layout fixes one.
    fn width(&self) -> Option<usize> {
        None
    }

    /// A fast path: the table indices of the rows from `first`, or false unless each is `width` valid rolls.
    fn index(&self, _first: usize, _faces: u32, _indices: &mut [u32; STRIP]) -> bool {
        false
    }
}

/// What a caller wants besides the scores.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// Give up at the first bad row.
    pub strict: bool,
    pub faults: bool,
    pub lines: bool,
}

/// Everything but the scores, in the order of the rows.
#[derive(Default)]
pub struct Findings {
    pub faults: Vec<(usize, Fault)>,
    pub lone_rolls: usize,
    /// The number of moves in each row's best line.
    pub lengths: Vec<u16>,
    /// The piece and the roll of every move of every best line.
    pub pieces: Vec<u8>,
    pub rolls: Vec<u8>,
}

impl Findings {
    /// Notes a row that holds no game, and says whether to go on.
    pub fn reject(&mut self, row: usize, fault: Fault, wanted: Wanted) -> bool {
        let is_fatal = fault.kind == FaultKind::Limit || wanted.strict;
        if fault.kind == FaultKind::Missing {
            return true;
        }
        if is_fatal || wanted.faults {
            self.faults.push((row, fault));
        }
        !is_fatal
    }

    /// The rolls and the pieces of each row's best line.
    pub fn lines(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.lengths.iter().scan(0, |end, &length| {
            let moves = std::mem::replace(end, *end + length as usize)..*end;
            Some((&self.rolls[moves.clone()], &self.pieces[moves]))
        })
    }

    fn append(&mut self, mut later: Self) {
        self.faults.append(&mut later.faults);
        self.lone_rolls += later.lone_rolls;
        self.lengths.append(&mut later.lengths);
        self.pieces.append(&mut later.pieces);
        self.rolls.append(&mut later.rolls);
    }
}

/// A run of rows and the room for their answers.
struct Block<'a> {
    first: usize,
    scores: &'a mut [i64],
    absent: &'a mut [bool],
}

impl<'a> Block<'a> {
    fn split(self, size: usize) -> impl ExactSizeIterator<Item = Block<'a>> {
        let parts = self.scores.chunks_mut(size).zip(self.absent.chunks_mut(size)).enumerate();
        parts.map(move |(number, (scores, absent))| Block { first: self.first + number * size, scores, absent })
    }
}

impl Solver {
    /// Fills `scores`, and sets `absent` where a row holds no valid game.
    /// After a fatal fault, which is among the findings, later rows are left undone.
    pub fn solve_all(
        &self,
        games: &dyn Games,
        scores: &mut [i64],
        absent: &mut [bool],
        wanted: Wanted,
        work: &Work,
    ) -> Result<Findings> {
        let (rows, searched_rolls) = (scores.len(), self.prepare(games, scores.len(), work)?);
        // Checking is far quicker than searching, so a bad last row should not cost all the searches.
        if searched_rolls > 0
            && let Some(findings) = self.first_fatal_fault(games, rows, wanted, work)?
        {
            return Ok(findings);
        }
        let (size, plenty) = match searched_rolls {
            0 if wanted.lines => (BLOCK / 4, rows > BLOCK / 2),
            0 => (BLOCK * work.job_size(rows / BLOCK / 4, 2, 128), rows > 8 * BLOCK),
            // Searches differ widely in cost, so small jobs keep the threads even.
            _ => ((rows / 512).clamp(1, 256), searched_rolls > 100),
        };
        let by_job = Mutex::new(BTreeMap::new());
        let outcome = work.share(plenty, Block { first: 0, scores, absent }.split(size), |job| {
            let (mut findings, mut may_go_on) = (Findings::default(), true);
            for mut block in (Block { first: job.first, scores: job.scores, absent: job.absent }).split(BLOCK) {
                if may_go_on && (wanted.lines || !self.look_up(games, &mut block, work)) {
                    may_go_on = self.solve_block(games, &mut block, wanted, &mut findings, work)?;
                }
            }
            by_job.lock().unwrap().insert(job.first, findings);
            // The error only stops the other jobs; the fault itself is in the findings.
            if may_go_on { Ok(()) } else { Err(Error::Dice(String::new())) }
        });
        if !matches!(outcome, Err(Error::Dice(_))) {
            outcome?;
        }
        let mut all = Findings::default();
        by_job.into_inner().unwrap().into_values().for_each(|findings| all.append(findings));
        Ok(all)
    }

    fn first_fatal_fault(
        &self,
        games: &dyn Games,
        rows: usize,
        wanted: Wanted,
        work: &Work,
    ) -> Result<Option<Findings>> {
        let (mut reader, mut findings) = (Reader::new(self.rules.faces()), Findings::default());
        let fatal_only = Wanted { faults: false, ..wanted };
        for row in 0..rows {
            work.check_at(row)?;
            if games.read(row, &mut reader).is_err_and(|fault| !findings.reject(row, fault, fatal_only)) {
                return Ok(Some(findings));
            }
        }
        Ok(None)
    }

    /// Builds the tables that these games pay for, and estimates how many rolls are left to searches.
    fn prepare(&self, games: &dyn Games, rows: usize, work: &Work) -> Result<usize> {
        let (mut reader, mut by_length) = (Reader::new(self.rules.faces()), BTreeMap::new());
        // An odd stride is less apt to fall in step with a pattern in the rows.
        let stride = (rows / SAMPLE) | 1;
        for row in (0..rows).step_by(stride) {
            if let Ok(dice) = games.read(row, &mut reader) {
                *by_length.entry(dice.len()).or_insert(0) += stride;
            }
        }
        for (&turns, &count) in &by_length {
            self.expect(turns, count, work)?;
        }
        Ok(by_length
            .iter()
            .filter(|&(&turns, _)| self.built_table(turns).is_none())
            .map(|(turns, count)| turns * count)
            .sum())
    }

    /// Scores a block of clean rows of one length straight from their table.
    fn look_up(&self, games: &dyn Games, block: &mut Block, work: &Work) -> bool {
        let Some(table) = games.width().and_then(|turns| self.built_table(turns)) else { return false };
        let mut indices = [[0; STRIP]; BLOCK / STRIP];
        for (first, strip) in (block.first..).step_by(STRIP).zip(&mut indices[..block.scores.len().div_ceil(STRIP)]) {
            if !games.index(first, self.rules.faces() as u32, strip) {
                return false;
            }
            strip.iter().for_each(|&index| table.cells.prefetch(index as usize));
        }
        table.cells.gather(indices.as_flattened(), block.scores);
        work.count_done(block.scores.len());
        true
    }

    /// Goes row by row, and says whether to go on after this block.
    fn solve_block(
        &self,
        games: &dyn Games,
        block: &mut Block,
        wanted: Wanted,
        findings: &mut Findings,
        work: &Work,
    ) -> Result<bool> {
        work.check()?;
        let mut reader = Reader::new(self.rules.faces());
        let (mut tabled, mut searched) = (Vec::with_capacity(block.scores.len()), 0);
        for (offset, score) in block.scores.iter_mut().enumerate() {
            let moves_before = findings.pieces.len();
            match games.read(block.first + offset, &mut reader) {
                Err(fault) => {
                    (*score, block.absent[offset]) = (0, true);
                    if !findings.reject(block.first + offset, fault, wanted) {
                        return Ok(false);
                    }
                }
                Ok(dice) => match self.built_table(dice.len()) {
                    Some(table) if !wanted.lines => {
                        let index = game_index(self.rules.faces(), dice);
                        table.cells.prefetch(index);
                        tabled.push((score, table, index));
                    }
                    table => {
                        *score = match self.best(dice, wanted.lines.then_some(&mut findings.pieces), work) {
                            Err(Error::Memory(shortage)) => {
                                return Ok(findings.reject(
                                    block.first + offset,
                                    Fault::of_game(FaultKind::Limit, shortage),
                                    wanted,
                                ));
                            }
                            outcome => outcome?.into(),
                        };
                        findings.rolls.extend(&dice[..findings.pieces.len() - moves_before]);
                        if table.is_none() {
                            searched += 1;
                            work.count_done(1);
                        }
                    }
                },
            }
            if wanted.lines {
                findings.lengths.push((findings.pieces.len() - moves_before) as u16);
            }
        }
        tabled.into_iter().for_each(|(score, table, index)| *score = table.cells.get(index).into());
        findings.lone_rolls += reader.lone_rolls;
        work.count_done(block.scores.len() - searched);
        Ok(true)
    }
}
