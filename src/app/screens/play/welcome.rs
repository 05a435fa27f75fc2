//! The welcome, on the first start and after a click on the logo: the program's name, and a large button (a *tile*) for each way to begin.
//!
//! It floats beside the board, on which the player can also just start to play.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageReader, MessageWriter, NextState, Res, ResMut, Resource, State};
use bevy_egui::egui::{
    self, Align2, CornerRadius, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use crate::app::controls::Control;
use crate::app::dialog::{Opponent, WantedOpponent};
use crate::app::game::{CurrentGame, GameCommand, GameNode};
use crate::app::profile::Profile;
use crate::app::schedule::Screen;
use crate::app::widgets::{
    Docking, PanelMode, Textures, ThemeColours, bold, button, named, paint_paragraphs, regular,
};
use crate::engine::SkillLevel;
use crate::models::{PieceModel, SymbolColours};
use crate::rules::Player;
use crate::session::Seat;

/// The window width, in points, at which the lengths in this file apply. In other windows they are scaled.
const REFERENCE_WIDTH: f32 = 1400.0;
/// The smallest scale of the welcome, in a narrow window.
const MIN_SCALE: f32 = 0.85;
/// The largest scale of the welcome, in a wide window.
const MAX_SCALE: f32 = 1.25;
/// The size of the whole welcome.
const WELCOME_SIZE: Vec2 = vec2(570.0, 346.0);
/// The height that the button which leads back to the game adds to the welcome.
const BACK_BUTTON_HEIGHT: f32 = 36.0;
/// The height of a tile.
const TILE_HEIGHT: f32 = 66.0;
/// The gap between two tiles in a row.
const TILE_GAP: f32 = 10.0;
/// The number of tiles in a full row. Those of a shorter row are stretched to fill it.
const TILES_PER_ROW: usize = 2;

/// One way to begin, shown as a tile with a piece's symbol and two lines of text.
struct Offer {
    action: OfferAction,
    title: &'static str,
    subtitle: &'static str,
    /// The name of the piece whose symbol decorates the tile.
    piece_name: &'static str,
    piece_colour: Player,
}

/// What a click on a tile does.
#[derive(Clone, Copy)]
enum OfferAction {
    PlayFriend,
    PlayComputer,
    ShowScreen(Screen),
    ChooseVariant,
}

/// The tiles, in reading order.
const OFFERS: [Offer; 5] = [
    Offer {
        action: OfferAction::PlayFriend,
        title: "Play a friend",
        subtitle: "Here, by link or by letter",
        piece_name: "king",
        piece_colour: Player::White,
    },
    Offer {
        action: OfferAction::PlayComputer,
        title: "Play the computer",
        subtitle: "From beginner to master",
        piece_name: "queen",
        piece_colour: Player::Black,
    },
    Offer {
        action: OfferAction::ShowScreen(Screen::Lessons),
        title: "Learn",
        subtitle: "From the first look to a mate",
        piece_name: "unicorn",
        piece_colour: Player::White,
    },
    Offer {
        action: OfferAction::ShowScreen(Screen::Museum),
        title: "Visit the museum",
        subtitle: "From 1908 to today",
        piece_name: "giraffe",
        piece_colour: Player::Black,
    },
    Offer {
        action: OfferAction::ChooseVariant,
        title: "Choose another game",
        subtitle: "The board of Star Trek, Dragonchess, Alice Chess and more",
        piece_name: "dragon",
        piece_colour: Player::White,
    },
];

/// Whether the player has called the welcome back.
#[derive(Resource, Default)]
pub(crate) struct Welcome {
    /// The live position at the time of the click on the logo. The welcome goes as soon as the game changes.
    recalled_at: Option<GameNode>,
}

impl Welcome {
    pub(super) fn is_recalled(&self) -> bool {
        self.recalled_at.is_some()
    }
}

/// Calls the welcome back after a click on the logo, from any screen, and sends it away again.
pub(super) fn recall_welcome(
    mut controls: MessageReader<Control>,
    current: Res<CurrentGame>,
    screen: Res<State<Screen>>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut welcome: ResMut<Welcome>,
) {
    let is_outdated = |node: &mut GameNode| *node != current.live_node() || *screen.get() != Screen::Play;
    welcome.recalled_at.take_if(is_outdated);

    for control in controls.read() {
        match control {
            Control::Welcome if !welcome.is_recalled() => {
                welcome.recalled_at = Some(current.live_node());
                // The dereference selects `NextState`'s method, and not `ResMut`'s of the same name.
                (*next_screen).set_if_neq(Screen::Play);
            }
            Control::Welcome | Control::Cancel | Control::Show(_) => welcome.recalled_at = None,
            _ => {}
        }
    }
}

/// What the tiles need in order to be drawn and to act on a click.
#[derive(SystemParam)]
pub(super) struct WelcomeParams<'w> {
    profile: ResMut<'w, Profile>,
    welcome: ResMut<'w, Welcome>,
    wanted_opponent: ResMut<'w, WantedOpponent>,
    textures: ResMut<'w, Textures>,
    controls: MessageWriter<'w, Control>,
    commands: MessageWriter<'w, GameCommand>,
}

/// Shows the welcome until the player has chosen a tile or begun a game.
pub(super) fn show_welcome(
    mut docking: ResMut<Docking>,
    current: Res<CurrentGame>,
    mut params: WelcomeParams,
) {
    if !params.profile.welcomed && !current.session.is_blank() {
        params.profile.welcomed = true;
    }
    if docking.mode != PanelMode::Welcome {
        return;
    }

    let is_recalled = params.welcome.is_recalled();
    let size = if is_recalled { WELCOME_SIZE + vec2(0.0, BACK_BUTTON_HEIGHT) } else { WELCOME_SIZE };
    let scale = (docking.free_area.width() / REFERENCE_WIDTH).clamp(MIN_SCALE, MAX_SCALE);
    let area = docking.place_in_corner(Align2::LEFT_TOP, (size * scale).round());
    let frame = egui::Frame::new().inner_margin(vec2(22.0, 10.0) * scale);

    docking.float_card("welcome", area, frame, |ui| {
        ui.spacing_mut().item_spacing = vec2(TILE_GAP, 2.0) * scale;
        show_heading(ui, scale);
        ui.add_space(14.0 * scale);
        for offers in OFFERS.chunks(TILES_PER_ROW) {
            show_tile_row(ui, offers, scale, &mut params);
            ui.add_space(8.0 * scale);
        }
        if is_recalled && button(ui, "Back to the game").clicked() {
            params.welcome.recalled_at = None;
        }
    });
}

/// Shows the program's name and its tagline.
fn show_heading(ui: &mut Ui, scale: f32) {
    let colours = ThemeColours::of(ui.ctx());
    let name_font = bold((46.0 * scale).round());
    let tagline_size = (19.0 * scale).round();

    ui.label(RichText::new("Raumschach").font(name_font).color(colours.strong));
    ui.label(RichText::new("Chess beyond the flat board").size(tagline_size).color(colours.text));
}

/// Shows a row of tiles that share the available width equally, and acts on a click on one of them.
fn show_tile_row(ui: &mut Ui, offers: &[Offer], scale: f32, params: &mut WelcomeParams) {
    let gap = TILE_GAP * scale;
    let tile_width = (ui.available_width() + gap) / offers.len() as f32 - gap;
    let tile_size = vec2(tile_width, TILE_HEIGHT * scale).floor();

    ui.horizontal(|ui| {
        for offer in offers {
            let (area, response) = ui.allocate_exact_size(tile_size, Sense::click());
            let is_highlighted = response.hovered() || response.has_focus();
            paint_tile(ui, area, offer, is_highlighted, scale);

            // The piece's symbol stands in a square at the left end of the tile.
            let centre = area.left_center() + vec2(tile_size.y / 2.0, 0.0);
            let model = PieceModel::Named(offer.piece_name);
            let colours = SymbolColours::default_for(offer.piece_colour);
            params.textures.paint_emblem(ui.painter(), model, colours, centre, 46.0 * scale);

            let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
            if named(response, offer.title).clicked() {
                accept_offer(offer.action, params);
            }
        }
    });
}

/// Paints a tile's background and text, and leaves a square free at its left end.
fn paint_tile(ui: &Ui, area: Rect, offer: &Offer, is_highlighted: bool, scale: f32) {
    let colours = ThemeColours::of(ui.ctx());

    let fill = if is_highlighted { colours.selection } else { colours.panel };
    let border_colour = if is_highlighted { colours.link } else { colours.line };
    ui.painter().rect(
        area,
        CornerRadius::same(10),
        fill,
        Stroke::new(1.0, border_colour),
        StrokeKind::Inside,
    );

    let text_area = area.with_min_x(area.left() + area.height()).shrink2(vec2(0.0, 13.0 * scale));
    let max_lines = 1;
    let title = (offer.title.into(), bold((17.0 * scale).round()), colours.strong, max_lines);
    let subtitle = (offer.subtitle.into(), regular((13.0 * scale).floor()), colours.weak, max_lines);
    paint_paragraphs(ui, text_area, [title, subtitle]);
}

/// Ends the welcome, and does what the chosen tile offered.
fn accept_offer(action: OfferAction, params: &mut WelcomeParams) {
    let is_first_start = !params.profile.welcomed;
    params.profile.welcomed = true;
    params.welcome.recalled_at = None;

    match action {
        OfferAction::PlayFriend => {
            params.controls.write(Control::PlayFriend);
        }
        // After the first start the board may hold a game, whose players must stay as they are.
        OfferAction::PlayComputer if !is_first_start => {
            *params.wanted_opponent = WantedOpponent(Some(Opponent::Computer));
            params.controls.write(Control::NewGame);
        }
        OfferAction::PlayComputer => {
            let beginner = Seat { name: String::new(), computer: Some(SkillLevel::BEGINNER) };
            params.commands.write(GameCommand::SetSeat(Player::Black, beginner));
            params.controls.write(Control::Players);
        }
        OfferAction::ShowScreen(screen) => {
            params.controls.write(Control::Show(screen));
        }
        OfferAction::ChooseVariant => {
            params.controls.write(Control::NewGame);
        }
    }
}
