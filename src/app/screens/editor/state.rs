//! The position editor. It works on a copy, so the game in hand stays as it is.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::board::{BoardInput, BoardState, PointerState};
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::requests::{CopyVariant, FileRequest};
use crate::app::schedule::Screen;
use crate::layout::Location;
use crate::rules::{Cell, Kind, Piece, PlateId, Platforms, Player, Position, Setup, Variant};

#[derive(Resource)]
pub(crate) struct Editor {
    pub variant: Arc<Variant>,
    pub setup: Setup,
    pub tool: Tool,
    /// The name of the variant that the setup is to begin, if it is not just a position.
    pub copy_name: Option<String>,
    /// It was made for a screen that is yet to open.
    is_early: bool,
    selected: Option<Location>,
    /// Each state of the setup so far, for taking changes back.
    history: Vec<Setup>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tool {
    Move,
    Place(Piece),
    Remove,
    /// Puts a platform of this player on a plate, or takes it away.
    Platform(Player),
}

impl Editor {
    pub(crate) fn of(position: &Position) -> Editor {
        Editor {
            variant: position.variant().clone(),
            setup: position.to_setup(),
            tool: Tool::Move,
            copy_name: None,
            is_early: false,
            selected: None,
            history: vec![position.to_setup()],
        }
    }

    /// The position, or why it cannot be played.
    pub(crate) fn position(&self) -> Result<Position, Vec<String>> {
        let explain = |faults: Vec<crate::rules::Unplayable>| {
            faults.iter().map(|fault| fault.explain(&self.variant)).collect()
        };
        self.setup.check(&self.variant).map_err(explain)
    }

    /// The file of the variant that is being made, or why there can be none.
    pub(crate) fn copy(&self, name: &str) -> Result<FileRequest, Vec<String>> {
        self.position()?;
        let name = Some(name.trim())
            .filter(|name| !name.is_empty())
            .ok_or(vec!["the variant needs a name".to_owned()])?;
        let text = self.variant.copy_file(name, &self.setup).map_err(|reason| vec![reason])?;
        Ok(FileRequest::CreateVariant { name: name.into(), text, choices: Vec::new() })
    }

    pub(crate) fn held(&self, owner: Player, kind: Kind) -> u16 {
        self.setup.reserves.iter().filter(|&&held| held == (owner, kind)).count() as u16
    }

    pub(crate) fn set_turn(&mut self, player: Player) {
        self.setup.turn = player;
        self.setup.en_passant_rights.clear();
    }

    /// What led to the old position no longer holds once a piece is touched.
    fn forget_the_past(&mut self) {
        self.setup.en_passant_rights.clear();
        // Late enough that castling is allowed.
        (self.setup.round, self.setup.quiet_turns) = (self.variant.game_rules.castling_from, 0);
    }

    pub(crate) fn take(&mut self, location: Location) -> Option<Piece> {
        self.forget_the_past();
        match location {
            Location::Cell(cell) => {
                let index = self.setup.pieces.iter().position(|&(at, _)| at == cell)?;
                Some(self.setup.pieces.remove(index).1)
            }
            Location::Reserve(owner, kind) => {
                self.setup
                    .reserves
                    .remove(self.setup.reserves.iter().position(|&held| held == (owner, kind))?);
                Some(Piece::new(owner, kind))
            }
        }
    }

    pub(crate) fn put(&mut self, location: Location, piece: Piece) {
        if Some(piece.kind) == self.variant.king() || self.variant.piece(piece.kind).vital {
            self.setup.eliminations.retain(|&(gone, _)| gone != piece.owner);
        }
        match location {
            Location::Cell(cell) => {
                self.take(location);
                self.setup.pieces.push((cell, self.variant.fresh(piece.owner, piece.kind, cell)));
            }
            Location::Reserve(owner, _) => self.setup.reserves.push((owner, piece.kind)),
        }
    }

    fn platforms(&self) -> Platforms {
        self.setup.platforms.unwrap_or(self.variant.start_platforms())
    }

    /// A platform that is taken away takes its pieces along.
    fn toggle_platform(&mut self, plate: PlateId, owner: Player) {
        let mut platforms = self.platforms();
        platforms.set(plate, Some(owner).filter(|_| platforms.owner(plate) != Some(owner)));
        self.setup.pieces.retain(|&(cell, _)| platforms.have(&self.variant, cell));
        self.setup.platforms = Some(platforms);
        self.forget_the_past();
    }

    fn take_back(&mut self) {
        if let [.., before, _] = &self.history[..] {
            (self.setup, self.selected) = (before.clone(), None);
            self.history.pop();
        }
    }

    /// A platform is picked up by an empty cell.
    fn lifted(&self) -> Option<PlateId> {
        let is_empty = |cell: &Cell| self.setup.pieces.iter().all(|standing| standing.0 != *cell);
        self.variant.movable_plate_of(self.selected?.cell().filter(is_empty)?)
    }

    /// The vacant plates of its shape.
    fn places_for(&self, lifted: PlateId) -> Vec<PlateId> {
        let size = |plate| self.variant.board.plate(plate).cells.len();
        let is_free =
            |&plate: &PlateId| self.platforms().owner(plate).is_none() && size(plate) == size(lifted);
        self.variant.movable_plates().filter(is_free).collect()
    }

    fn move_platform(&mut self, from: PlateId, to: Cell) {
        self.selected = None;
        let Some(to) = self.variant.board.plate_of(to).filter(|to| self.places_for(from).contains(to)) else {
            return;
        };
        let mut platforms = self.platforms();
        platforms.set(to, platforms.owner(from));
        platforms.set(from, None);
        for (cell, _) in
            self.setup.pieces.iter_mut().filter(|(cell, _)| self.variant.board.plate_of(*cell) == Some(from))
        {
            *cell = self.variant.carried(*cell, to).unwrap_or(*cell);
        }
        self.setup.platforms = Some(platforms);
        self.forget_the_past();
    }

    fn move_selected(&mut self, to: Option<Location>) {
        if let Some(piece) =
            self.selected.take().filter(|&from| Some(from) != to).and_then(|from| self.take(from))
            && let Some(to) = to
        {
            self.put(to, piece);
        }
    }

    fn handle(&mut self, input: BoardInput) {
        match (input, self.tool) {
            _ if !input.fits(&self.variant) => {}
            (BoardInput::Click(Some(Location::Cell(to))) | BoardInput::Drop(Some(Location::Cell(to))), _)
                if let Some(from) = self.lifted() =>
            {
                self.move_platform(from, to)
            }
            (BoardInput::Click(Some(Location::Cell(cell))), Tool::Platform(owner)) => {
                if let Some(plate) = self.variant.movable_plate_of(cell) {
                    self.toggle_platform(plate, owner);
                }
            }
            (
                BoardInput::Click(Some(Location::Cell(cell))) | BoardInput::Drop(Some(Location::Cell(cell))),
                _,
            ) if !self.platforms().have(&self.variant, cell) => self.selected = None,
            (BoardInput::Grab(location), _) => self.selected = Some(location),
            (BoardInput::Drop(to), _) | (BoardInput::Click(to @ Some(_)), Tool::Move) => {
                self.move_selected(to)
            }
            (BoardInput::Click(Some(location)), Tool::Place(piece)) => {
                let old = location.cell().and_then(|_| self.take(location));
                if old.is_none_or(|old| (old.owner, old.kind) != (piece.owner, piece.kind)) {
                    self.put(location, piece);
                }
            }
            (BoardInput::Click(Some(location)), Tool::Remove) => drop(self.take(location)),
            (BoardInput::Draw(drawing), _) => drop(self.take(Location::Cell(drawing.from))),
            _ => self.selected = None,
        }
    }
}

pub(crate) fn open_editor(mut commands: Commands, current: Res<CurrentGame>, editor: Option<ResMut<Editor>>) {
    if !editor.is_some_and(|mut editor| std::mem::take(&mut editor.is_early)) {
        commands.insert_resource(Editor::of(current.position()));
    }
}

/// From any screen.
pub(crate) fn begin_copy(
    mut copies: MessageReader<CopyVariant>,
    (screen, mut next): (Res<State<Screen>>, ResMut<NextState<Screen>>),
    mut commands: Commands,
) {
    for CopyVariant(variant) in copies.read() {
        let (copy_name, is_early) =
            (Some(format!("My {}", variant.about.name)), *screen.get() != Screen::Editor);
        commands.insert_resource(Editor { copy_name, is_early, ..Editor::of(&Position::start(variant)) });
        (*next).set_if_neq(Screen::Editor);
    }
}

pub(crate) fn remember(mut editor: ResMut<Editor>) {
    if editor.is_changed() && editor.history.last() != Some(&editor.setup) {
        let editor = editor.bypass_change_detection();
        editor.history.push(editor.setup.clone());
    }
}

pub(crate) fn obey(
    mut controls: MessageReader<Control>,
    (current, pointer): (Res<CurrentGame>, Res<PointerState>),
    mut editor: ResMut<Editor>,
    mut next: ResMut<NextState<Screen>>,
) {
    for control in controls.read() {
        match control {
            Control::Undo => editor.take_back(),
            Control::Remove => {
                let location = editor.selected.take().or(pointer.hover());
                location.and_then(|location| editor.take(location));
            }
            Control::Cancel if editor.tool != Tool::Move => editor.tool = Tool::Move,
            Control::Cancel if editor.selected.is_some() => editor.selected = None,
            Control::Cancel if editor.position().is_ok_and(|edited| edited == *current.position()) => {
                next.set(Screen::Play);
            }
            _ => {}
        }
    }
}

pub(crate) fn handle_input(mut inputs: MessageReader<BoardInput>, mut editor: ResMut<Editor>) {
    for &input in inputs.read() {
        editor.handle(input);
    }
}

pub(crate) fn describe(editor: Res<Editor>, mut state: ResMut<BoardState>) {
    if !editor.is_changed() {
        return;
    }
    let (variant, setup) = (&editor.variant, &editor.setup);
    *state = BoardState {
        selected: editor.selected,
        platforms: editor.platforms(),
        ..BoardState::with_pieces(variant, &setup.pieces)
    };
    for &owner in variant.players() {
        state.reserves.extend(
            variant.kinds().map(|kind| (owner, kind, editor.held(owner, kind))).filter(|held| held.2 > 0),
        );
    }
    if let Tool::Platform(_) = editor.tool {
        state.offered = variant.movable_plates().collect();
    }
    if editor.tool == Tool::Move {
        let standing = setup.pieces.iter().map(|&(cell, _): &(Cell, Piece)| Location::Cell(cell));
        state.movable = standing
            .chain(setup.reserves.iter().map(|&(owner, kind)| Location::Reserve(owner, kind)))
            .collect();
        state.lifted = editor.lifted();
        state.offered = state.lifted.map(|plate| editor.places_for(plate)).unwrap_or_default();
        // With a piece in hand, a click on a platform is aimed at its cell.
        let platforms =
            editor.platforms().plates().filter(|_| editor.selected.is_none() || state.lifted.is_some());
        let cells: Vec<_> = platforms
            .flat_map(|plate| &variant.board.plate(plate).cells)
            .copied()
            .map(Location::Cell)
            .collect();
        state.movable.extend(cells);
    }
}
