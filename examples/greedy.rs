//! Plays a game in which every player captures whenever they can, and prints it as PGN.
//!
//! The argument is the id of a built-in variant. Without one, the game is Raumschach.
//!
//!     cargo run --no-default-features --example greedy -- three-torus

use raumschach::{Game, Move, Position, Variant};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let variant_id = std::env::args().nth(1).unwrap_or("raumschach".into());
    // An error that `main` returns is printed with `Debug`, so it is turned into its message first.
    let variant = Variant::built_in(&variant_id).map_err(|error| error.to_string())?;

    let mut game = Game::new(Position::start(&variant));
    while game.outcome().is_none() {
        let mv = choose_move(game.position());
        game.push(mv)?;
    }

    print!("{}", game.to_pgn());
    Ok(())
}

/// Returns the first capture among the legal moves, or some other move if there is none. The game must not
/// be over.
fn choose_move(position: &Position) -> Move {
    let moves = position.legal_moves();
    for &mv in &moves {
        if position.captured_by(mv).is_some() {
            return mv;
        }
    }

    // Choosing by the move number varies the play without a random number generator.
    let index = position.round() as usize % moves.len();
    moves[index]
}
