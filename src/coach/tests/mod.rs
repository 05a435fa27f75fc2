mod reasons;
mod review;

use std::sync::atomic::AtomicBool;

use crate::aids::after;
use crate::engine::{Line, Score};
use crate::notation::read_move;
use crate::rules::Position;

static NEVER: AtomicBool = AtomicBool::new(false);

fn line(position: &Position, score: Score, text: &str) -> Line {
    let mut position = position.clone();
    let mut play = |text| {
        let mv = read_move(&position, text).unwrap();
        position = after(&position, mv);
        mv
    };
    Line { score, moves: text.split(' ').map(&mut play).collect() }
}
