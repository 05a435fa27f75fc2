//! Playing a script through: from names and texts to games, cells and cameras.

use std::sync::Arc;

use super::from_game::move_text;
use super::script::{
    ScriptCamera, ScriptLayout, ScriptOrder, ScriptStep, ScriptTopic, ScriptVantage, Show, in_paragraphs,
};
use super::stand_in::{KeptStep, stand_in};
use super::variants::{VariantRequest, VariantStore};
use super::{Highlights, LessonTask, PresentationStep, TaskGoal, figures};
use crate::explorer::{Explorer, ExplorerChoices, empty_board_sum};
use crate::illustrations::Illustration;
use crate::layout::Spread;
use crate::notation::{StartOptions, Viewpoint, play_moves, read_cell, read_move, read_piece, read_position};
use crate::rules::{Brush, Cell, Drawing, Game, NodeId, Player, Position, Variant};

const MOST_STEPS: usize = 1000;
const MOST_VARIANTS: usize = 50;
pub(crate) const LONGEST_CAPTION: usize = 20_000;

/// What is wrong with the step of this index in a script.
pub(super) struct StepFault {
    pub index: usize,
    pub reason: String,
}

#[derive(Default)]
pub(super) struct ResolvedSteps {
    pub steps: Vec<PresentationStep>,
    /// The faults of the steps that have stand-ins.
    pub faults: Vec<StepFault>,
}

/// Plays a script through. A step in a variant from the user's folder may fail through no fault of the
/// script, so it gets a stand-in, and so do the steps that go on from it. Any other fault is an error.
pub(super) fn steps(scripts: &[ScriptStep]) -> Result<ResolvedSteps, StepFault> {
    let shared_scripts: Arc<[ScriptStep]> = scripts.into();
    let mut resolved = ResolvedSteps::default();
    let mut variants = VariantStore::default();
    let mut request = None;
    let mut has_failed = false;
    for (index, script) in scripts.iter().enumerate() {
        let fault = |reason| StepFault { index, reason };
        check_form(script).map_err(fault)?;
        if script.variant.is_some() {
            request = VariantRequest::of_step(script);
            has_failed = false;
        }
        if !has_failed {
            match steps_of(script, resolved.steps.last(), &mut variants) {
                Ok(steps) => resolved.steps.extend(steps),
                Err(reason) if request.as_ref().is_some_and(VariantRequest::needs_a_file) => {
                    resolved.faults.push(fault(reason));
                    has_failed = true;
                }
                Err(reason) => return Err(fault(reason)),
            }
        }
        if has_failed && let Some(request) = &request {
            let kept = KeptStep { scripts: shared_scripts.clone(), index };
            let notice = request.notice(variants.get(request).is_ok());
            resolved.steps.push(stand_in(kept, notice).map_err(fault)?);
        }
        if resolved.steps.len() > MOST_STEPS || variants.count() > MOST_VARIANTS {
            let limits =
                format!("an exhibit may have at most {MOST_STEPS} steps and {MOST_VARIANTS} variants");
            return Err(fault(limits));
        }
    }
    Ok(resolved)
}

/// Finds the faults that need no variant to be seen.
fn check_form(script: &ScriptStep) -> Result<(), String> {
    let sets_up_a_variant =
        script.options.is_some() || script.set.is_some() || script.practice || script.variant_texts.is_some();
    if script.caption.chars().count() > LONGEST_CAPTION {
        Err(format!("a caption may have at most {LONGEST_CAPTION} characters"))
    } else if let Some(number) = script.carried {
        Err(format!("`carried_variants` has no variant {number}"))
    } else if sets_up_a_variant && script.variant.is_none() {
        Err("name a `variant` beside `options`, `set`, `practice` or `carried`".into())
    } else {
        Ok(())
    }
}

/// Returns the game as it stands before the step's own moves.
fn starting_game(
    script: &ScriptStep,
    before: Option<&PresentationStep>,
    variants: &mut VariantStore,
) -> Result<Game, String> {
    let mut game = match (VariantRequest::of_step(script), before) {
        (Some(request), _) => Game::new(Position::start(&variants.get(&request)?)),
        (None, Some(before)) => before.game(),
        (None, None) if script.illustration.is_some() => StartOptions::default().start()?,
        (None, None) => return Err("name a `variant` in the first step".into()),
    };
    if let Some(text) = &script.position {
        game = Game::new(read_position(game.variant(), text).map_err(|error| error.to_string())?);
    }
    for moves in &script.earlier_moves {
        play_moves(&mut game, "earlier_moves", moves)?;
    }
    Ok(game)
}

/// Returns the step's own view, or else that of the step before in the same game, or else the variant's best.
fn viewpoint(
    script: &ScriptStep,
    before: Option<&PresentationStep>,
    variant: &Variant,
) -> Result<Viewpoint, String> {
    match (&script.camera, &script.view) {
        (Some(_), Some(_)) => Err("give `camera` or `view`, not both".into()),
        (Some(shot), None) => camera(variant, shot),
        (None, Some(view)) => {
            Viewpoint::read(view).ok_or_else(|| "`view` takes settings such as \"spread=2 yaw=30\"".into())
        }
        (None, None) => match before.and_then(|before| before.camera) {
            Some(earlier) if script.variant.is_none() => Ok(earlier),
            _ => Ok(Viewpoint { spread: Spread::best_for(variant), ..Viewpoint::default() }),
        },
    }
}

fn task(script: &ScriptStep, position: &Position) -> Result<Option<LessonTask>, String> {
    let Some(exercise) = &script.task else { return Ok(None) };
    let aim = aim(position, &exercise.aim)?;
    let prose = |text: &str| figures::fill(&in_paragraphs(text), position, Some(aim));
    Ok(Some(LessonTask { aim, hint: prose(&exercise.hint)?, praise: prose(&exercise.praise)? }))
}

/// Returns one step, after those that lead up to it move by move.
fn steps_of(
    script: &ScriptStep,
    before: Option<&PresentationStep>,
    variants: &mut VariantStore,
) -> Result<Vec<PresentationStep>, String> {
    let mut game = starting_game(script, before, variants)?;
    let mut moves = play(&mut game, script.moves.as_deref().unwrap_or_default(), script.every_move)?;
    let game = Arc::new(game);
    let variant = game.variant();
    let position = game.position();
    let camera = Some(viewpoint(script, before, variant)?);
    let task = task(script, position)?;

    let mut steps = Vec::new();
    let leading = if script.every_move { moves.len().saturating_sub(1) } else { 0 };
    for (node, text) in moves.drain(..leading) {
        // What was last said stays in view.
        let caption = before.map(|before| before.caption.clone()).unwrap_or_default();
        steps.push(PresentationStep { caption, moves: text, camera, ..PresentationStep::at(&game, node) });
    }
    let aim = task.as_ref().map(|task| task.aim);
    steps.push(PresentationStep {
        caption: figures::fill(&in_paragraphs(&script.caption), position, aim)?,
        moves: moves.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(" "),
        camera,
        highlights: highlights(position, &script.show)?,
        task,
        exercise: script.task.clone(),
        illustration: illustration(variant, script)?,
        explorer: script.explore.as_ref().map(|topic| explorer(variant, topic).map(Arc::new)).transpose()?,
        ..PresentationStep::at(&game, game.current())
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

fn aim(position: &Position, order: &ScriptOrder) -> Result<TaskGoal, String> {
    let cell = |name: &str| read_cell(position.variant(), name);
    let mover = |name: &str| match piece_cell(position, name)? {
        _ if position.variant().king().is_some() => {
            Err("a task without replies needs `practice: true`".into())
        }
        cell if position.piece_on(cell).is_some_and(|piece| piece.owner == position.turn()) => Ok(cell),
        _ => Err(format!("the piece on {name} is not on turn")),
    };
    Ok(match order {
        ScriptOrder::TurnCamera => TaskGoal::TurnCamera,
        ScriptOrder::SlideApart => TaskGoal::SlideApart,
        ScriptOrder::Click(name) => TaskGoal::Click(cell(name)?),
        ScriptOrder::TakeAll(name) => TaskGoal::TakeAll { piece: mover(name)? },
        ScriptOrder::Visit(name, target) => TaskGoal::Visit { piece: mover(name)?, target: cell(target)? },
        ScriptOrder::Promote(name) => TaskGoal::Promote { piece: mover(name)? },
        ScriptOrder::Play(text) => {
            TaskGoal::Play(read_move(position, text).map_err(|error| error.to_string())?)
        }
        ScriptOrder::Check => TaskGoal::Check,
        ScriptOrder::Escape if !position.in_check(position.turn()) => {
            return Err("there is no check to escape".into());
        }
        ScriptOrder::Escape => TaskGoal::Escape,
        ScriptOrder::Mate => TaskGoal::Mate,
    })
}
