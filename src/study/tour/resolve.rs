//! Playing a script through: from names and texts to games, cells and cameras.

use std::collections::HashMap;
use std::sync::Arc;

use super::from_game::move_text;
use super::script::{
    ScriptCamera, ScriptLayout, ScriptOrder, ScriptStep, ScriptTopic, ScriptVantage, Show, one_line,
};
use super::{Aim, Highlights, LessonTask, TourStep, figures};
use crate::drawing::ChessSet;
use crate::drawing::layout::Spread;
use crate::notation::{Given, Viewpoint, play_moves, read_cell, read_move, read_piece, read_position};
use crate::rules::{Brush, Cell, Choices, Definition, Drawing, Game, NodeId, Player, Position, Variant};
use crate::study::explorer::{BareBoard, Explorer, ExplorerChoices, empty_board_sum};
use crate::study::illustration::Illustration;
use crate::text::excerpt;

/// Ends the id of a variant whose king is an ordinary piece.
pub(super) const PRACTICE: &str = "-practice";
const MOST_STEPS: usize = 1000;
const MOST_VARIANTS: usize = 50;
const LONGEST_CAPTION: usize = 2000;

/// By id, options, set, and whether it is for practice.
type Variants = HashMap<(String, String, Option<String>, bool), Arc<Variant>>;

/// A fault comes with the index of its step.
pub(super) fn steps(scripts: &[ScriptStep]) -> Result<Vec<TourStep>, (usize, String)> {
    let (mut steps, mut variants) = (Vec::new(), Variants::new());
    for (index, script) in scripts.iter().enumerate() {
        steps.extend(steps_of(script, steps.last(), &mut variants).map_err(|why| (index, why))?);
        if steps.len() > MOST_STEPS || variants.len() > MOST_VARIANTS {
            return Err((
                index,
                format!("an exhibit may have at most {MOST_STEPS} steps and {MOST_VARIANTS} variants"),
            ));
        }
    }
    Ok(steps)
}

/// One step, after those that lead up to it move by move.
fn steps_of(
    script: &ScriptStep,
    before: Option<&TourStep>,
    variants: &mut Variants,
) -> Result<Vec<TourStep>, String> {
    if script.caption.chars().count() > LONGEST_CAPTION {
        return Err(format!("a caption may have at most {LONGEST_CAPTION} characters"));
    }
    let mut game = match (&script.variant, before) {
        (Some(id), _) => {
            let key =
                (id.clone(), script.options.clone().unwrap_or_default(), script.set.clone(), script.practice);
            let known = variants.get(&key).cloned().map_or_else(|| variant(id, &key.1, &key.2, key.3), Ok)?;
            Game::new(Position::start(variants.entry(key).or_insert(known)))
        }
        (None, Some(before)) if script.options.is_none() && script.set.is_none() && !script.practice => {
            before.game()
        }
        (None, None) if script.illustration.is_some() => Given::default().start()?,
        (None, _) => {
            return Err(
                "name a `variant` in the first step, and beside `options`, `set` or `practice`".into()
            );
        }
    };
    let variant = game.variant().clone();
    if let Some(text) = &script.position {
        game = Game::new(read_position(&variant, text).map_err(|error| error.to_string())?);
    }
    let mut moves = play(&mut game, script.moves.as_deref().unwrap_or_default(), script.every_move)?;
    let game = Arc::new(game);
    let position = game.position();
    let camera = match (&script.camera, &script.view) {
        (Some(_), Some(_)) => return Err("give `camera` or `view`, not both".into()),
        (Some(shot), _) => Some(camera(&variant, shot)?),
        (_, Some(view)) => {
            Some(Viewpoint::read(view).ok_or("`view` takes settings such as \"spread=2 yaw=30\"")?)
        }
        _ => before.and_then(|before| before.camera).filter(|_| script.variant.is_none()),
    };
    let aim = script.task.as_ref().map(|task| aim(position, &task.aim)).transpose()?;
    let prose = |text: &str| figures::fill(&one_line(text), position, aim);
    let task = script.task.as_ref().zip(aim).map(|(task, aim)| {
        Ok::<_, String>(LessonTask { aim, hint: prose(&task.hint)?, praise: prose(&task.praise)? })
    });
    let camera = camera.or(Some(Viewpoint { spread: Spread::best_for(&variant), ..Viewpoint::default() }));
    let leading = if script.every_move { moves.len().saturating_sub(1) } else { 0 };
    let lead_up = moves.drain(..leading).map(|(node, text)| TourStep {
        // What was last said stays on show.
        caption: before.map(|before| before.caption.clone()).unwrap_or_default(),
        moves: text,
        camera,
        ..TourStep::at(&game, node)
    });
    let mut steps: Vec<_> = lead_up.collect();
    steps.push(TourStep {
        caption: prose(&script.caption)?,
        moves: moves.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(" "),
        camera,
        highlights: highlights(position, &script.show)?,
        task: task.transpose()?,
        exercise: script.task.clone(),
        illustration: illustration(&variant, script)?,
        explorer: script.explore.as_ref().map(|topic| explorer(&variant, topic).map(Arc::new)).transpose()?,
        ..TourStep::at(&game, game.current())
    });
    Ok(steps)
}

fn illustration(variant: &Variant, script: &ScriptStep) -> Result<Option<Illustration>, String> {
    let bar = |letter: &str| {
        let kind = read_piece(variant, letter)?;
        Ok::<_, String>((variant.piece(kind).name.clone(), empty_board_sum(variant, kind) as u32))
    };
    let sums =
        script.show.iter().find_map(|show| if let Show::Sums(letters) = show { Some(letters) } else { None });
    let chart = sums
        .map(|letters| letters.split_whitespace().take(26).map(bar).collect::<Result<_, _>>())
        .transpose()?;
    let illustration = script.illustration.clone().or(chart.map(Illustration::Chart));
    illustration.as_ref().map_or(Ok(()), Illustration::check).map(|()| illustration)
}

fn explorer(variant: &Arc<Variant>, script: &ScriptTopic) -> Result<Explorer, String> {
    let mut explorer = Explorer::new(variant, None)?;
    let mut kind = |name: &String| match read_piece(&explorer.catalogue.variant, name) {
        Err(_) if name.contains(|c: char| c.is_ascii_digit()) => {
            explorer.invent(name).map(|()| explorer.choices.kind)
        }
        found => found,
    };
    let (rival, piece) =
        (script.rival.as_ref().map(&mut kind).transpose()?, script.piece.as_ref().map(kind).transpose()?);
    let cell = |name: &str| read_cell(&explorer.base, name);
    let at = script.at.as_deref().map_or(Ok(explorer.choices.at), cell)?;
    let mut blockers = Vec::new();
    for (names, owner) in [(&script.friends, Player::White), (&script.foes, Player::Black)] {
        for name in names.split_whitespace() {
            blockers.extend(Some((cell(name)?, owner)).filter(|blocker| blocker.0 != at));
        }
    }
    let ScriptTopic { topic, lattice, solid, cubes, shell, .. } = *script;
    if !topic.fits(&explorer.base.board) {
        return Err(format!("this board cannot show the topic {topic:?}"));
    }
    explorer.choices = ExplorerChoices {
        kind: piece.unwrap_or(explorer.choices.kind),
        invention: script.invention.clone(),
        steps: script.steps.unwrap_or(usize::MAX),
        topic,
        rival,
        at,
        blockers,
        lattice,
        solid,
        cubes,
        shell,
        ..explorer.choices
    };
    Ok(explorer)
}

fn variant(id: &str, options: &str, set: &Option<String>, practice: bool) -> Result<Arc<Variant>, String> {
    if let Some(set) = set.as_deref().filter(|set| ChessSet::find(set).is_none()) {
        return Err(format!("there is no set `{}`", excerpt(set)));
    }
    let choice = |pair: &str| {
        let (key, value) = pair.split_once('=').ok_or_else(|| format!("`{pair}` is not KEY=VALUE"))?;
        Ok((key.into(), value.into()))
    };
    let choices: Choices = options.split_whitespace().map(choice).collect::<Result<_, String>>()?;
    let build = |definition: Result<Definition, _>| {
        let built = definition.and_then(|mut definition| {
            definition.chess_set = set.clone();
            definition.build(&choices)
        });
        built.map_err(|faults| faults.to_string())
    };
    let bare = BareBoard::named(id).map(|bare| Ok(bare.variant().definition.clone()));
    let variant = build(bare.unwrap_or_else(|| crate::disk::open_variant(id)))?;
    let Some(king) = variant.king().filter(|_| practice) else { return Ok(variant) };
    // With the king as one more officer, a position needs no kings and nothing is ever check.
    let promotions: String = variant.promotions.iter().map(|&kind| variant.piece(kind).letter).collect();
    let text = format!(
        r#"(parent: {:?}, name: "Practice", goal: TakeAll, ending: LastStanding, castling: None,
            pieces: {{"{}": (role: Officer, royal: false, value: 3)}}, promote_to: "{promotions}")"#,
        variant.id(),
        variant.piece(king).letter
    );
    let texts: Vec<_> = [text].into_iter().chain(variant.definition.own_texts().map(String::from)).collect();
    build(Definition::carried(&format!("{}{PRACTICE}", variant.id()), &texts))
}

/// Plays the moves, and gives them back in display form.
fn play(game: &mut Game, moves: &str, all_numbered: bool) -> Result<Vec<(NodeId, String)>, String> {
    let start = game.current();
    if !moves.is_empty() {
        play_moves(game, "moves", moves)?;
    }
    let nodes: Vec<_> = game.ancestry(game.current()).take_while(|&node| node != start).collect();
    game.go_to(start);
    let mut texts = Vec::new();
    for node in nodes.into_iter().rev() {
        texts.push((node, move_text(game, node, all_numbered || texts.is_empty())));
        game.go_to(node);
    }
    Ok(texts)
}

fn camera(variant: &Variant, shot: &ScriptCamera) -> Result<Viewpoint, String> {
    let board = &variant.board;
    let (spread, is_for_sheets) = match shot.layout {
        ScriptLayout::Cube => (0.0, false),
        ScriptLayout::Stack => (1.0, false),
        ScriptLayout::Staircase => (2.0, false),
        ScriptLayout::SideBySide => (3.0, false),
        ScriptLayout::Flat | ScriptLayout::Surface => (0.0, true),
    };
    let curved = shot.layout == ScriptLayout::Surface;
    if is_for_sheets != (board.levels() == 1) || curved && variant.shape.is_none() {
        return Err(format!("this board has no layout {:?}", shot.layout));
    }
    let is_off = |&level: &u8| !(1..=board.levels()).contains(&level.into());
    if let Some(level) = shot.level.into_iter().chain(shot.pull).find(is_off) {
        return Err(format!("there is no level {level}: they run from 1 to {}", board.levels()));
    }
    let seat = match shot.from {
        ScriptVantage::Black => Player::Black,
        ScriptVantage::Red if variant.players().len() < 3 => return Err("Red does not play here".into()),
        ScriptVantage::Red => Player::Red,
        ScriptVantage::White | ScriptVantage::Side | ScriptVantage::Top => Player::White,
    };
    let (yaw, pitch) = match shot.from {
        // Low and askew, so that a rank hides neither itself nor the one above it.
        ScriptVantage::Side if board.levels() > 1 => (Some(55.0), Some(7.0)),
        ScriptVantage::Side => (Some(90.0), None),
        ScriptVantage::Top => (None, Some(90.0)),
        ScriptVantage::White | ScriptVantage::Black | ScriptVantage::Red => (None, None),
    };
    Ok(Viewpoint {
        close: shot.close,
        spread,
        curved,
        seat,
        yaw,
        pitch,
        level: shot.level.map(|level| level - 1),
        pulled: shot.pull.map(|level| level - 1),
        ..Viewpoint::default()
    })
}

/// A cell that has a piece on it.
pub(super) fn piece_cell(position: &Position, name: &str) -> Result<Cell, String> {
    let cell = read_cell(position.variant(), name)?;
    position.piece_on(cell).map(|_| cell).ok_or_else(|| format!("no piece stands on {name}"))
}

fn highlights(position: &Position, shows: &[Show]) -> Result<Highlights, String> {
    let drawing = |from: &str, to: &str, brush| {
        let cell = |name| read_cell(position.variant(), name);
        Ok::<_, String>(Drawing { from: cell(from)?, to: cell(to)?, brush })
    };
    let mut highlights = Highlights::default();
    for show in shows {
        match show {
            Show::Mark(names) => {
                for name in names.split_whitespace() {
                    highlights.drawings.push(drawing(name, name, Brush::Yellow)?);
                }
            }
            Show::Arrow(from, to) => highlights.drawings.push(drawing(from, to, Brush::Green)?),
            Show::Threat(from, to) => highlights.drawings.push(drawing(from, to, Brush::Red)?),
            Show::Reach(name) => highlights.reach.push(piece_cell(position, name)?),
            Show::Sums(_) => {}
            Show::Net => highlights.net = true,
            Show::FourColours => highlights.four_colours = true,
            Show::EndgameTable => highlights.endgame_table = true,
        }
    }
    Ok(highlights)
}

fn aim(position: &Position, order: &ScriptOrder) -> Result<Aim, String> {
    let cell = |name: &str| read_cell(position.variant(), name);
    let mover = |name: &str| match piece_cell(position, name)? {
        _ if position.variant().king().is_some() => {
            Err("a task without replies needs `practice: true`".into())
        }
        cell if position.piece_on(cell).is_some_and(|piece| piece.owner == position.turn()) => Ok(cell),
        _ => Err(format!("the piece on {name} is not on turn")),
    };
    Ok(match order {
        ScriptOrder::TurnCamera => Aim::TurnCamera,
        ScriptOrder::SlideApart => Aim::SlideApart,
        ScriptOrder::Click(name) => Aim::Click(cell(name)?),
        ScriptOrder::TakeAll(name) => Aim::TakeAll { piece: mover(name)? },
        ScriptOrder::Visit(name, target) => Aim::Visit { piece: mover(name)?, target: cell(target)? },
        ScriptOrder::Promote(name) => Aim::Promote { piece: mover(name)? },
        ScriptOrder::Play(text) => Aim::Play(read_move(position, text).map_err(|error| error.to_string())?),
        ScriptOrder::Check => Aim::Check,
        ScriptOrder::Escape if !position.in_check(position.turn()) => {
            return Err("there is no check to escape".into());
        }
        ScriptOrder::Escape => Aim::Escape,
        ScriptOrder::Mate => Aim::Mate,
    })
}
