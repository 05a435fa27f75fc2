//! Reads the operations that follow a position in EPD (extended position description).
//!
//! An operation is an opcode with its operands, and ends at a semicolon. `bm Rd8#; id "back rank";` has
//! two: the best move, and a name for the position.

use super::FenFault;
use super::fields::{is_padding, is_quote, leading_word};
use crate::notation::names::is_blank;
use crate::rules::Setup;

/// The opcodes of the PGN standard, parted by spaces. The numbered ones such as `c0` are left out, since
/// they look like squares.
const STANDARD_OPCODES: &str = "acd acn acs am bm ce dm draw_accept draw_claim draw_offer draw_reject eco fmvn \
    hmvc id nic noop pm pv rc resign sm tcgs tcri tcsi";

/// One operation of EPD, such as `hmvc 7`.
struct Operation<'a> {
    opcode: &'a str,
    /// All that follows the opcode, without blanks at its ends.
    operands: &'a str,
}

/// Reads all operations in `text`, which is what follows the last field of a FEN and may be empty.
///
/// Only two say anything about the position, and are stored in `setup`: `hmvc` is the half-move clock,
/// and `fmvn` the full-move number.
pub(super) fn read_operations<'a>(text: &'a str, setup: &mut Setup) -> Result<(), FenFault<'a>> {
    let has_semicolon = text.contains(';');
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c| is_padding(c) || c == ';');
        if rest.is_empty() {
            return Ok(());
        }
        let (operation, after_operation) = parse_operation(rest)?;

        // Many programs leave out the last semicolon, but moves after a FEN must not pass for an operation.
        let is_meant_as_operation =
            has_semicolon || is_standard_opcode(operation.opcode) || operation.operands.starts_with(is_quote);
        if !is_meant_as_operation {
            return Err(not_an_operation(operation.opcode));
        }

        match operation.opcode {
            "hmvc" => setup.quiet_turns = read_number_operand(&operation)?,
            "fmvn" => setup.round = read_number_operand(&operation)?,
            _ => {}
        }
        rest = after_operation;
    }
}

/// Returns whether `word` is one of the opcodes that the PGN standard defines, such as `bm` or `id`.
pub(super) fn is_standard_opcode(word: &str) -> bool {
    STANDARD_OPCODES.split(' ').any(|opcode| opcode == word)
}

/// Parses the operation at the front of `text`, and returns it and the rest of the text.
fn parse_operation(text: &str) -> Result<(Operation<'_>, &str), FenFault<'_>> {
    let opcode = leading_word(text);
    if !has_shape_of_opcode(opcode) {
        return Err(not_an_operation(opcode));
    }

    let after_opcode = &text[opcode.len()..];
    let (operands, rest) = after_opcode.split_at(length_of_operands(after_opcode));
    Ok((Operation { opcode, operands: operands.trim_matches(is_blank) }, rest))
}

/// Returns whether `word` starts with a letter, and has only letters, digits, `_` and `-`.
fn has_shape_of_opcode(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
}

/// Returns the length in bytes of the operands at the front of `text`.
///
/// They end at a semicolon outside a string, or at the end of the line even if a string is left open.
fn length_of_operands(text: &str) -> usize {
    let mut is_in_string = false;
    // Whether the previous character was a backslash that escapes this one.
    let mut is_escaped = false;
    for (offset, character) in text.char_indices() {
        let ends_operation = character == ';' && !is_in_string;
        if ends_operation || character == '\n' {
            return offset;
        }
        if is_quote(character) && !is_escaped {
            is_in_string = !is_in_string;
        }
        is_escaped = is_in_string && character == '\\' && !is_escaped;
    }
    text.len()
}

/// Reads the operands of an operation as one number.
fn read_number_operand<'a>(operation: &Operation<'a>) -> Result<u32, FenFault<'a>> {
    let digits = operation.operands.trim_matches(is_padding);
    digits.parse().map_err(|_| FenFault::new(operation.opcode, "expected a number after this"))
}

/// Returns the fault for a word that follows the fields of a FEN, but opens no operation.
fn not_an_operation(word: &str) -> FenFault<'_> {
    FenFault::new(word, "FEN ends with the move number, or with operations of EPD such as `bm e4;`")
}
