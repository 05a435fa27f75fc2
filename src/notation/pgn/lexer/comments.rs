//! Finding the end of a comment in braces, and recognising the offer of a draw, which is kept as a comment.

use super::tags::starts_like_tag;
use super::{Scanned, Token};
use crate::notation::names::skip_blanks;

/// How a score sheet records the offer of a draw (FIDE's Laws of Chess, appendix C).
const DRAW_OFFER: &str = "(=)";

/// Finds the end of the comment with which `text` begins. The text must start with `{`.
///
/// A comment that is left open must not swallow the next game, so it ends before that game's tags. A comment
/// counts as left open if one of its lines starts like a tag, and a `{` or the end of the text follows that
/// line before any `}` does.
pub(super) fn scan_braced_comment(text: &str) -> Scanned<'_> {
    // The offset of the line break before the first line that starts like a tag.
    let mut break_before_tag = None;

    for (offset, delimiter) in text.match_indices(['{', '}', '\n']) {
        match delimiter {
            "}" => return Scanned { token: Token::Comment(&text[1..offset]), length: offset + 1 },
            "{" if break_before_tag.is_some() => break,
            "\n" if break_before_tag.is_none() && starts_like_tag(&text[offset + 1..]) => {
                break_before_tag = Some(offset);
            }
            _ => {}
        }
    }

    let length = break_before_tag.unwrap_or(text.len());
    Scanned { token: Token::Malformed("this comment has no `}`"), length }
}

/// Finds the `(=)` with which a text begins, if it does. There may be blanks within the brackets.
pub(super) fn scan_draw_offer(text: &str) -> Option<Scanned<'_>> {
    let after_bracket = text.strip_prefix('(')?;
    let after_sign = skip_blanks(after_bracket).strip_prefix('=')?;
    let rest = skip_blanks(after_sign).strip_prefix(')')?;
    Some(Scanned { token: Token::Comment(DRAW_OFFER), length: text.len() - rest.len() })
}
