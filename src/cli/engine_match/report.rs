//! Wording the results of a match between programs. All scores are those of the first program.
//!
//! The *SPRT* (sequential probability ratio test) decides between two hypotheses on that program's lead in
//! Elo: the lower is H0, and the higher H1.

use std::io::{self, Write};
use std::time::Duration;

use crate::notation::describe_state;
use crate::rules::{Game, Outcome, Player};
use crate::uci::matches::{EloLead, Entrant, MatchScore, RefereeDecision, Sprt, SprtVerdict};

/// Says how a game has ended. `decision` is the referee's, if the referee ended it.
pub(super) fn describe_game_end(game: &Game, decision: Option<&RefereeDecision>) -> String {
    match decision {
        Some(RefereeDecision::IllegalMove { player, text }) => describe_illegal_move(game, *player, text),
        Some(RefereeDecision::Adjudication) => describe_adjudication(game),
        Some(RefereeDecision::TimeForfeit) | None => describe_state(game),
    }
}

/// Says that `offender` has lost by answering with `move_text`, which is empty if the answer had no move.
fn describe_illegal_move(game: &Game, offender: Player, move_text: &str) -> String {
    let variant = game.variant();
    let winner = variant.player_name(game.position().next_after(offender));
    let loser = variant.player_name(offender);

    if move_text.is_empty() {
        format!("{winner} wins: {loser} names no move (rules infraction)")
    } else {
        format!("{winner} wins: {loser} plays the illegal move {move_text} (rules infraction)")
    }
}

/// Says how the referee has ended a game early: as a draw by `--max-moves`, or as a win by `--resign`.
fn describe_adjudication(game: &Game) -> String {
    match game.outcome() {
        Some(Outcome::Draw(_)) => "Draw: the limit of moves is reached (adjudication)".into(),
        _ => format!("{} (adjudication)", describe_state(game)),
    }
}

/// Prints the numbers of games won, drawn and lost, and the share of the points. At least one must be
/// finished.
pub(super) fn print_game_totals(score: &MatchScore, out: &mut impl Write) -> io::Result<()> {
    let [lost, drawn, won] = score.games;
    let game_count = won + drawn + lost;
    let points = f64::from(won) + f64::from(drawn) / 2.0;
    let percentage = 100.0 * points / f64::from(game_count);
    writeln!(out, "games  {game_count}: +{won} ={drawn} -{lost}, {percentage:.1}%")
}

/// Prints the estimated lead in Elo and the state of the SPRT. Both take each finished pair of games as a
/// sample.
pub(super) fn print_statistics(score: &MatchScore, sprt: Sprt, out: &mut impl Write) -> io::Result<()> {
    // These are the numbers of pairs that gave 0, ½, 1, 1½ and 2 points.
    let pair_counts = score.pairs.map(|count| count.to_string());
    writeln!(out, "pairs  {}", pair_counts.join(" "))?;

    let EloLead { estimate: elo, lowest, highest } = score.elo();
    let margin = (highest - lowest) / 2.0;
    writeln!(out, "Elo    {elo:+.0} ± {margin:.0} (95%: {lowest:+.0} to {highest:+.0})")?;

    // The test accepts a hypothesis once the log-likelihood ratio (LLR) reaches the bound on its side.
    let ratio = sprt.log_likelihood_ratio(score);
    let bound = Sprt::bound();
    let verdict = match sprt.verdict(score) {
        SprtVerdict::H0 => "H0 accepted",
        SprtVerdict::H1 => "H1 accepted",
        SprtVerdict::Undecided => "undecided",
    };
    writeln!(out, "SPRT   [{}, {}]: LLR {ratio:+.2} of ±{bound:.2}, {verdict}", sprt.elo0, sprt.elo1)
}

/// Prints a remark if a program has taken much more than `move_time` for some of its moves.
///
/// `ordinal` names the program: "first" or "second".
pub(super) fn print_overruns(
    ordinal: &str,
    entrant: &Entrant,
    move_time: Duration,
    out: &mut impl Write,
) -> io::Result<()> {
    let overruns = entrant.overruns;
    if overruns.late_moves == 0 {
        return Ok(());
    }
    writeln!(
        out,
        "time   the {ordinal} overran `movetime {}` in {} of {} moves, and took up to {} ms",
        move_time.as_millis(),
        overruns.late_moves,
        overruns.moves,
        overruns.longest.as_millis()
    )
}
