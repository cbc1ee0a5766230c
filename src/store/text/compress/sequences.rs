//! The sequences section of a zstd block (RFC 8878, 3.1.1.3.2).

use super::fse::{ACCURACY, SYMBOLS, Table};
use crate::store::bits::BitWriter;

/// A number as a symbol, and the extra bits that tell it from the others of that symbol.
#[derive(Clone, Copy)]
struct Code {
    symbol: u8,
    bits: u8,
    extra: u16,
}

impl Code {
    /// The code of a number whose symbol is its logarithm plus `bias`.
    fn logarithmic(number: usize, bias: u8) -> Self {
        let bits = number.ilog2() as u8;
        Self { symbol: bits + bias, bits, extra: (number - (1 << bits)) as u16 }
    }

    /// The codes of the numbers below `LEN`, where the symbols after `plain` take `widths` bits.
    const fn table<const LEN: usize>(plain: usize, widths: &[u8]) -> [Self; LEN] {
        let mut codes = [Self { symbol: 0, bits: 0, extra: 0 }; LEN];
        let (mut number, mut symbol, mut extra) = (0, 0, 0);
        while number < LEN {
            let bits = if symbol < plain { 0 } else { widths[symbol - plain] };
            codes[number] = Self { symbol: symbol as u8, bits, extra };
            (number, extra) = (number + 1, extra + 1);
            if extra == 1 << bits {
                (symbol, extra) = (symbol + 1, 0);
            }
        }
        codes
    }

    #[inline(always)]
    fn push_extra(self, bits: &mut BitWriter) {
        bits.push(self.extra.into(), self.bits.into());
    }
}

static LITERAL_LENGTHS: [Code; 64] = Code::table(16, &[1, 1, 1, 1, 2, 2, 3, 3, 4]);
/// From the shortest match, 3, to past the widest line.
static MATCH_LENGTHS: [Code; 96] = Code::table(32, &[1, 1, 1, 1, 2, 2, 3, 3, 4, 4]);

/// The offset that means "as far back as the last match".
const SAME_OFFSET: Code = Code { symbol: 0, bits: 0, extra: 0 };

/// Each of the three kinds of code brings its own table.
const ALL_TABLES_DESCRIBED: u8 = 0b1010_1000;

/// Some literals, at least one, and then a match.
#[derive(Clone, Copy)]
pub(super) struct Sequence {
    literals: Code,
    repeated: Code,
}

impl Sequence {
    #[inline(always)]
    pub(super) fn new(literals: usize, repeated: usize) -> Self {
        let short = LITERAL_LENGTHS.get(literals).copied();
        Self {
            literals: short.unwrap_or_else(|| Code::logarithmic(literals, 19)),
            repeated: MATCH_LENGTHS[repeated - 3],
        }
    }
}

/// Writes one or more `sequences`, whose matches all reach `distance` back.
#[inline(always)]
pub(super) fn write(sequences: &[Sequence], distance: usize, block: &mut Vec<u8>) {
    match sequences.len() {
        count @ ..0x80 => block.push(count as u8),
        count => block.extend((0x8000 | count as u16).to_be_bytes()),
    }
    let first_offset = Code::logarithmic(distance + 3, 0);
    let offset_of = |index: usize| if index == 0 { first_offset } else { SAME_OFFSET };
    let mut counts = [[0; SYMBOLS]; 3];
    (counts[1][usize::from(first_offset.symbol)], counts[1][0]) = (1, sequences.len() as u32 - 1);
    for sequence in sequences {
        counts[0][usize::from(sequence.literals.symbol) % SYMBOLS] += 1;
        counts[2][usize::from(sequence.repeated.symbol) % SYMBOLS] += 1;
    }
    let tables = counts.each_ref().map(Table::new);
    block.push(ALL_TABLES_DESCRIBED);
    tables.iter().for_each(|table| table.describe(block));

    // The reader goes from the end of the bits to their start, so the last sequence comes first.
    let [literal_table, offset_table, match_table] = &tables;
    let most_bits = (sequences.len() + 1) * (3 * ACCURACY as usize + 28);
    BitWriter::append(
        block,
        most_bits,
        #[inline(always)]
        |bits| {
            let (last, earlier) = sequences.split_last().expect("there is a sequence");
            let mut literal_state = literal_table.start(last.literals.symbol);
            let mut offset_state = offset_table.start(offset_of(earlier.len()).symbol);
            let mut match_state = match_table.start(last.repeated.symbol);
            last.literals.push_extra(bits);
            last.repeated.push_extra(bits);
            for (index, sequence) in earlier.iter().enumerate().rev() {
                bits.flush();
                offset_table.encode(&mut offset_state, offset_of(index).symbol, bits);
                match_table.encode(&mut match_state, sequence.repeated.symbol, bits);
                literal_table.encode(&mut literal_state, sequence.literals.symbol, bits);
                sequence.literals.push_extra(bits);
                sequence.repeated.push_extra(bits);
            }
            bits.flush();
            first_offset.push_extra(bits);
            for state in [match_state, offset_state, literal_state] {
                Table::finish(state, bits);
            }
            bits.push(1, 1);
        },
    );
}
