//! The ways in, offered on the first start. The set beside them can be played on at once.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align2, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::profile::Profile;
use crate::app::schedule::Screen;
use crate::app::widgets::{Docking, PanelMode, Textures, ThemeColours, bold, named, paragraphs, regular};
use crate::engine::SkillLevel;
use crate::models::{PieceModel, SymbolColours};
use crate::rules::Player;
use crate::session::Seat;

#[derive(Clone, Copy)]
enum Offer {
    Friend,
    Computer,
    Visit(Screen),
    Gallery,
}

const OFFERS: [(Offer, &str, &str, &str, Player); 5] = [
    (Offer::Friend, "Play a friend", "At this desk, or by letter", "king", Player::White),
    (Offer::Computer, "Play the computer", "From beginner to master", "queen", Player::Black),
    (Offer::Visit(Screen::Lessons), "Learn", "From the first look to a mate", "unicorn", Player::White),
    (Offer::Visit(Screen::Museum), "Visit the museum", "From 1908 to today", "giraffe", Player::Black),
    (
        Offer::Gallery,
        "Choose another game",
        "The board of Star Trek, Dragonchess, Alice Chess and more",
        "dragon",
        Player::White,
    ),
];

pub(crate) fn offer(
    (mut docking, current): (ResMut<Docking>, Res<CurrentGame>),
    (mut profile, mut textures): (ResMut<Profile>, ResMut<Textures>),
    (mut controls, mut commands): (MessageWriter<Control>, MessageWriter<GameCommand>),
) {
    if !profile.welcomed && !current.session.is_blank() {
        profile.welcomed = true;
    }
    if docking.mode != PanelMode::Welcome {
        return;
    }
    let (zoom, colours) = ((docking.free.width() / 1400.0).clamp(0.85, 1.25), ThemeColours::of(&docking.ctx));
    let place = docking.corner(Align2::LEFT_TOP, (vec2(570.0, 346.0) * zoom).round());
    docking.float("welcome", place, egui::Frame::new().inner_margin(vec2(22.0, 10.0) * zoom), |ui| {
        ui.spacing_mut().item_spacing = vec2(10.0, 2.0) * zoom;
        ui.label(RichText::new("Raumschach").font(bold((46.0 * zoom).round())).color(colours.strong));
        ui.label(
            RichText::new("Chess beyond the flat board").size((19.0 * zoom).round()).color(colours.text),
        );
        ui.add_space(14.0 * zoom);
        for pair in OFFERS.chunks(2) {
            let width = (ui.available_width() + 10.0 * zoom) / pair.len() as f32 - 10.0 * zoom;
            let size = vec2(width, 66.0 * zoom).floor();
            ui.horizontal(|ui| {
                for &(offer, name, about, figure, owner) in pair {
                    let (area, response) = ui.allocate_exact_size(size, Sense::click());
                    tile(ui, area, response.hovered() || response.has_focus(), [name, about], zoom);
                    textures.emblem(
                        ui.painter(),
                        PieceModel::Named(figure),
                        SymbolColours::usual(owner),
                        area.left_center() + vec2(size.y / 2.0, 0.0),
                        46.0 * zoom,
                    );
                    if named(response.on_hover_cursor(egui::CursorIcon::PointingHand), name).clicked() {
                        profile.welcomed = true;
                        let beginner = Seat { name: String::new(), computer: Some(SkillLevel::BEGINNER) };
                        commands.write_batch(
                            matches!(offer, Offer::Computer)
                                .then_some(GameCommand::Seat(Player::Black, beginner)),
                        );
                        controls.write(match offer {
                            Offer::Visit(screen) => Control::Show(screen),
                            Offer::Gallery => Control::NewGame,
                            Offer::Friend | Offer::Computer => Control::Players,
                        });
                    }
                }
            });
            ui.add_space(8.0 * zoom);
        }
    });
}

fn tile(ui: &Ui, area: egui::Rect, is_pointed_at: bool, [name, about]: [&str; 2], zoom: f32) {
    let colours = ThemeColours::of(ui.ctx());
    let (fill, edge) =
        if is_pointed_at { (colours.wash, colours.link) } else { (colours.panel, colours.line) };
    ui.painter().rect(area, 10, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    let text = area.with_min_x(area.left() + area.height()).shrink2(vec2(0.0, 13.0 * zoom));
    let lines = [
        (name.into(), bold((17.0 * zoom).round()), colours.strong, 1),
        (about.into(), regular((13.0 * zoom).floor()), colours.weak, 1),
    ];
    paragraphs(ui, text, lines);
}
