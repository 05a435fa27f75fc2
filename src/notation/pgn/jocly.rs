//! A game of Raumschach as Jocly saves it, in JSON.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::PgnFault;
use super::header::{Header, StartOptions, VariantCache};
use super::limits::TreeSize;
use crate::notation::names::{is_blank, skip_blanks};
use crate::notation::read_move;
use crate::rules::{Cell, DEFAULT_VARIANT, Game};

/// By Jocly's number, from 1.
const PROMOTIONS: [char; 5] = ['Q', 'R', 'B', 'U', 'N'];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct JoclySave<'a> {
    #[serde(borrow)]
    game: Option<&'a RawValue>,
    initial_board: Option<&'a RawValue>,
    played_moves: Vec<&'a RawValue>,
}

/// A cell is 25 × level + 5 × rank + file, which is also its number here.
#[derive(Deserialize)]
struct JoclyMove {
    f: u16,
    t: u16,
    pr: Option<usize>,
}

/// A comment may open with a quotation too, but hardly has this key in it.
pub(super) fn is_save(text: &str) -> bool {
    let object =
        text.split_once('{').filter(|(head, _)| !head.contains(|c: char| c == '[' || c.is_numeric()));
    object.is_some_and(|(_, rest)| skip_blanks(rest).starts_with('"') && rest.contains("\"playedMoves\""))
}

/// As much of the game as is sound, and the fault that ends it.
pub(super) fn read(
    text: &str,
    given: &StartOptions,
    variants: &VariantCache,
) -> (Option<Game>, Option<PgnFault>) {
    let started = parse(text).and_then(|save| {
        if given.definition.as_ref().is_some_and(|given| given.id() != DEFAULT_VARIANT)
            || given.position.is_some()
        {
            return Err(PgnFault::new(
                &(0..0),
                "Jocly's save is read as Raumschach from its start, and as nothing else",
            ));
        }
        Ok((Header::default().start(given, variants)?, save))
    });
    let (mut game, save) = match started {
        Ok(started) => started,
        Err(fault) => return (None, Some(fault)),
    };
    let mut moves = save.played_moves.iter().enumerate();
    let fault = moves
        .find_map(|(index, raw)| play(&mut game, raw, index).err().map(|reason| fault(text, raw, reason)));
    (Some(game), fault)
}

fn fault(text: &str, part: &RawValue, reason: impl ToString) -> PgnFault {
    let start = part.get().as_ptr().addr() - text.as_ptr().addr();
    PgnFault::new(&(start..start + part.get().len()), reason)
}

fn parse(text: &str) -> Result<JoclySave<'_>, PgnFault> {
    // A chat program puts it in a fence.
    let json = text.trim_matches(|c| is_blank(c) || c == '`').trim_start_matches("json");
    let save: JoclySave = serde_json::from_str(json)
        .map_err(|error| PgnFault::new(&(0..0), format!("this save of Jocly's is damaged: {error}")))?;
    if let Some(game) = save.game.filter(|game| game.get().trim_matches('"') != DEFAULT_VARIANT) {
        return Err(fault(text, game, "this is Jocly's save of another game than Raumschach"));
    } else if let Some(board) = save.initial_board.filter(|board| board.get() != "\"\"") {
        return Err(fault(
            text,
            board,
            "Jocly's positions are not read, only its games from the usual start",
        ));
    }
    Ok(save)
}

fn play(game: &mut Game, raw: &RawValue, index: usize) -> Result<(), String> {
    TreeSize::of_moves(index + 1).check().map_err(|reason| reason.to_string())?;
    let position = game.position();
    let (board, player, round) = (&position.variant().board, position.turn().name(), position.round());
    let name = |cell: u16| (usize::from(cell) < board.cell_count()).then(|| board.machine_name(Cell(cell)));
    let text = serde_json::from_str(raw.get()).ok().and_then(|JoclyMove { f, t, pr }| {
        let promotion = pr.map_or(Some(None), |number| PROMOTIONS.get(number.checked_sub(1)?).map(Some))?;
        Some(name(f)? + &name(t)? + &String::from_iter(promotion))
    });
    let text =
        text.ok_or("expected the cells `f` and `t` from 0 to 124, and any promotion `pr` from 1 to 5")?;
    let mv =
        read_move(position, &text).map_err(|error| format!("{player}'s move {round}, {text}, is {error}"))?;
    game.try_play(mv).map(drop).ok_or("the game is over".into())
}
