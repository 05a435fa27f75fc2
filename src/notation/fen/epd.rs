//! The operations that follow a position in EPD, such as `bm Rd8#; id "back rank";`.

use super::FenFault;
use super::fields::{is_padding, is_quote};
use crate::notation::names::{before, is_blank, skip_blanks};
use crate::rules::Setup;

/// The opcodes of the PGN standard, without the numbered ones, which look like squares.
const STANDARD_OPCODES: &str = "acd acn acs am bm ce dm draw_accept draw_claim draw_offer draw_reject eco fmvn \
    hmvc id nic noop pm pv rc resign sm tcgs tcri tcsi";

pub(super) fn is_standard_opcode(word: &str) -> bool {
    STANDARD_OPCODES.split(' ').any(|opcode| opcode == word)
}

struct Operation<'a> {
    opcode: &'a str,
    operands: &'a str,
}

/// Takes the move counters from `hmvc` and `fmvn`. No other operation says anything about the position.
pub(super) fn read_operations<'a>(text: &'a str, setup: &mut Setup) -> Result<(), FenFault<'a>> {
    let has_semicolon = text.contains(';');
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c| is_padding(c) || c == ';');
        if rest.is_empty() {
            return Ok(());
        }
        let (operation, after) = next_operation(rest)?;
        // Many programs leave out the last semicolon, but moves after a FEN must not pass for an operation.
        let is_meant =
            has_semicolon || is_standard_opcode(operation.opcode) || operation.operands.starts_with(is_quote);
        if !is_meant {
            return Err(no_operation(operation.opcode));
        }
        match operation.opcode {
            "hmvc" => setup.quiet_turns = counter(&operation)?,
            "fmvn" => setup.round = counter(&operation)?,
            _ => {}
        }
        rest = after;
    }
}

/// Returns the operation at the front of a text, and what follows it.
fn next_operation(text: &str) -> Result<(Operation<'_>, &str), FenFault<'_>> {
    let after_opcode = text.trim_start_matches(|c| !is_padding(c) && c != ';');
    let opcode = before(text, after_opcode);
    let is_opcode = opcode.starts_with(|c: char| c.is_ascii_alphabetic())
        && opcode.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    if !is_opcode {
        return Err(no_operation(opcode));
    }
    let rest = &after_opcode[length_of_operands(after_opcode)..];
    let operands = skip_blanks(before(after_opcode, rest)).trim_end_matches(is_blank);
    Ok((Operation { opcode, operands }, rest))
}

/// Operands end at a semicolon outside a string. A string that is left open ends with its line.
fn length_of_operands(text: &str) -> usize {
    let mut is_in_string = false;
    let mut is_escaped = false;
    for (at, c) in text.char_indices() {
        if c == '\n' || c == ';' && !is_in_string {
            return at;
        }
        if is_quote(c) && !is_escaped {
            is_in_string = !is_in_string;
        }
        is_escaped = is_in_string && c == '\\' && !is_escaped;
    }
    text.len()
}

fn counter<'a>(operation: &Operation<'a>) -> Result<u32, FenFault<'a>> {
    let number = operation.operands.trim_matches(is_padding).parse();
    number.map_err(|_| FenFault::new(operation.opcode, "expected a number after this"))
}

fn no_operation(word: &str) -> FenFault<'_> {
    FenFault::new(word, "FEN ends with the move number, or with operations of EPD such as `bm e4;`")
}
