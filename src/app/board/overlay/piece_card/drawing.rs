//! Lays out the piece card from the top down: its header, the grids, their legend, and any remarks.
//!
//! The card's size must be known before its place can be chosen. So it is first drawn as shapes at the
//! origin, which are then moved. Lengths are in egui's points.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align, Color32, FontId, Frame, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use super::content::CardContent;
use super::grid::GridPen;
use super::signs::{Glyph, GlyphPen};
use crate::app::controls::Control;
use crate::app::widgets::{Textures, ThemeColours, bold, emblem_background, format_shortcut, regular};
use crate::rules::{Piece, Variant};

/// The space between the card's edge and its contents.
const PADDING: f32 = 12.0;
/// The radius of the card's corners.
const CORNER_RADIUS: u8 = 10;
/// The least width of the contents.
const MIN_WIDTH: f32 = 220.0;
/// The space between two parts of the card.
const PART_GAP: f32 = 8.0;
/// The space between two grids, which the arrowheads of rides reach into.
const GRID_GAP: f32 = 14.0;
/// The most grids in one row.
const MAX_GRIDS_PER_ROW: usize = 4;
/// The side of the piece's symbol in the header.
const EMBLEM_SIDE: f32 = 38.0;
/// The side of a glyph in the legend, which is also the height of a line of the legend.
const LEGEND_GLYPH_SIDE: f32 = 15.0;
/// The space between a glyph of the legend and its words.
const LEGEND_WORD_GAP: f32 = 4.0;
/// The size of the smallest text.
const SMALL_FONT_SIZE: f32 = 11.5;
/// The size of the subtitle, the names of the levels and the remarks.
const TEXT_FONT_SIZE: f32 = 12.5;

/// The contents of a card as shapes. Their top left corner is at the origin.
pub(super) struct CardDrawing {
    /// The size of the whole card, with its padding.
    pub size: Vec2,
    shapes: Vec<Shape>,
    /// The squares in which the piece's symbol is painted.
    symbols: Vec<Rect>,
}

impl CardDrawing {
    /// Lays out a card. `explanation` is what the board has to say about the piece's cell, and may be empty.
    pub(super) fn new(painter: &Painter, content: &CardContent, explanation: &str) -> CardDrawing {
        let colours = ThemeColours::of(painter.ctx());
        let grid_pen = GridPen::new(content.chart.radius, colours);
        let width = row_width(&grid_pen, content.chart.grids.len().min(MAX_GRIDS_PER_ROW)).max(MIN_WIDTH);

        let mut page = Page { painter, colours, width, top: 0.0, shapes: Vec::new(), symbols: Vec::new() };
        page.add_header(content);
        page.add_grids(content, &grid_pen);
        page.add_legend(&Glyph::in_chart(&content.chart));
        page.add_paragraph(&content.remarks, colours.text);
        page.add_paragraph(explanation, colours.caution);
        page.add_footer(content);

        let size = vec2(width, page.top).ceil() + Vec2::splat(2.0 * PADDING);
        CardDrawing { size, shapes: page.shapes, symbols: page.symbols }
    }

    /// Paints the card of `piece` with its top left corner at `corner`.
    pub(super) fn paint(
        self,
        painter: &Painter,
        corner: Pos2,
        textures: &mut Textures,
        variant: &Variant,
        piece: Piece,
    ) {
        let colours = ThemeColours::of(painter.ctx());
        let frame = Frame::new()
            .fill(colours.panel)
            .stroke(Stroke::new(1.0, colours.weak))
            .corner_radius(CORNER_RADIUS)
            .shadow(painter.ctx().global_style().visuals.popup_shadow);
        painter.add(frame.paint(Rect::from_min_size(corner, self.size)));

        let offset = corner.to_vec2() + Vec2::splat(PADDING);
        let mut contents = Shape::Vec(self.shapes);
        contents.translate(offset);
        painter.add(contents);
        for symbol in self.symbols {
            textures.paint_piece(painter, variant, piece, symbol.center() + offset, symbol.width());
        }
    }
}

/// Returns the width of a row of this many grids.
fn row_width(grid_pen: &GridPen, grid_count: usize) -> f32 {
    grid_count as f32 * (grid_pen.width() + GRID_GAP) - GRID_GAP
}

/// A card while its parts are being added, each below the last.
struct Page<'a> {
    painter: &'a Painter,
    colours: ThemeColours,
    /// The width of the contents.
    width: f32,
    /// Where the next part begins.
    top: f32,
    shapes: Vec<Shape>,
    symbols: Vec<Rect>,
}

impl Page<'_> {
    /// Adds the piece's symbol, and beside it the title and the subtitle.
    fn add_header(&mut self, content: &CardContent) {
        let emblem = Rect::from_min_size(Pos2::ZERO, Vec2::splat(EMBLEM_SIDE));
        self.shapes.push(Shape::rect_filled(emblem, EMBLEM_SIDE / 6.0, emblem_background()));
        self.symbols.push(emblem.shrink(1.0));

        let left = emblem.right() + PART_GAP;
        let text_width = self.width - left;
        let title = LayoutJob::simple(content.title.clone(), bold(16.0), self.colours.strong, text_width);
        let title_bounds = self.add_text(title, pos2(left, 0.0));

        let font = regular(TEXT_FONT_SIZE);
        let subtitle = LayoutJob::simple(content.subtitle.clone(), font, self.colours.text, text_width);
        let subtitle_bounds = self.add_text(subtitle, pos2(left, title_bounds.bottom() + 2.0));
        self.top = subtitle_bounds.bottom().max(emblem.bottom()).round() + GRID_GAP;
    }

    /// Adds the grids in centred rows, each with its caption below it.
    fn add_grids(&mut self, content: &CardContent, grid_pen: &GridPen) {
        let grid_width = grid_pen.width();
        let caption_width = grid_width + GRID_GAP / 2.0;
        let grids: Vec<_> = content.chart.grids.iter().zip(&content.captions).collect();

        for row in grids.chunks(MAX_GRIDS_PER_ROW) {
            let mut left = ((self.width - row_width(grid_pen, row.len())) / 2.0).round();
            let mut row_bottom = self.top;
            for (grid, caption) in row {
                let bounds = Rect::from_min_size(pos2(left, self.top), Vec2::splat(grid_width));
                self.shapes.extend(grid_pen.shapes(grid, caption.tint, bounds.center()));
                if grid.is_own_level() {
                    self.symbols
                        .push(Rect::from_center_size(bounds.center(), Vec2::splat(grid_pen.glyphs.side)));
                }

                let name_colour = if grid.is_own_level() { self.colours.link } else { self.colours.strong };
                let lines = [
                    (&caption.name, bold(TEXT_FONT_SIZE), name_colour),
                    (&caption.direction, regular(SMALL_FONT_SIZE), self.colours.weak),
                ];
                let caption_top = bounds.center_bottom() + vec2(0.0, GRID_GAP / 2.0);
                row_bottom = row_bottom.max(self.add_centred_lines(lines, caption_top, caption_width));
                left += grid_width + GRID_GAP;
            }
            self.top = row_bottom.round() + PART_GAP;
        }
    }

    /// Adds the texts that are not empty one below the other, from `top_centre` down. Returns their bottom.
    fn add_centred_lines(
        &mut self,
        lines: [(&String, FontId, Color32); 2],
        mut top_centre: Pos2,
        width: f32,
    ) -> f32 {
        for (text, font, colour) in lines {
            if !text.is_empty() {
                let job = LayoutJob {
                    halign: Align::Center,
                    ..LayoutJob::simple(text.clone(), font, colour, width)
                };
                top_centre.y = self.add_text(job, top_centre).bottom();
            }
        }
        top_centre.y
    }

    /// Adds each glyph with its meaning, as many on a line as fit.
    fn add_legend(&mut self, glyphs: &[Glyph]) {
        if glyphs.is_empty() {
            return;
        }
        let pen = GlyphPen { colours: self.colours, side: LEGEND_GLYPH_SIDE };
        let mut left = 0.0;
        for &glyph in glyphs {
            let words = self.painter.layout_no_wrap(
                glyph.meaning().into(),
                regular(SMALL_FONT_SIZE),
                self.colours.text,
            );
            let entry_width = LEGEND_GLYPH_SIDE + LEGEND_WORD_GAP + words.size().x;
            if left + entry_width > self.width {
                left = 0.0;
                self.top += LEGEND_GLYPH_SIDE + 1.0;
            }

            let square = Rect::from_min_size(pos2(left, self.top), Vec2::splat(LEGEND_GLYPH_SIDE));
            let words_corner = square.right_center() + vec2(LEGEND_WORD_GAP, -words.size().y / 2.0);
            self.shapes.extend(pen.glyph(glyph, square.center()));
            self.shapes.push(Shape::galley(words_corner, words, self.colours.text));
            left += entry_width.round() + PART_GAP;
        }
        self.top += LEGEND_GLYPH_SIDE + PART_GAP;
    }

    /// Adds a text across the card, unless it is empty.
    fn add_paragraph(&mut self, text: &str, colour: Color32) {
        if !text.is_empty() {
            let job = LayoutJob::simple(text.into(), regular(TEXT_FONT_SIZE), colour, self.width);
            self.top = self.add_text(job, pos2(0.0, self.top)).bottom() + PART_GAP;
        }
    }

    /// Adds the last line, which says whose view the grids show and which key opens the rules.
    fn add_footer(&mut self, content: &CardContent) {
        let colour = self.colours.weak;
        let small_text = |text| LayoutJob::simple_singleline(text, regular(SMALL_FONT_SIZE), colour);
        let key = format_shortcut(self.painter.ctx(), Control::Rules);

        self.add_text(small_text(content.point_of_view.clone()), pos2(0.0, self.top));
        let hint = LayoutJob { halign: Align::Max, ..small_text(format!("{key} rules")) };
        self.top = self.add_text(hint, pos2(self.width, self.top)).bottom();
    }

    /// Adds a text whose top lies at `anchor`, aligned to it as the job says. Returns the text's bounds.
    fn add_text(&mut self, job: LayoutJob, anchor: Pos2) -> Rect {
        let galley = self.painter.layout_job(job);
        let bounds = galley.rect.translate(anchor.to_vec2());
        self.shapes.push(Shape::galley(anchor, galley, self.colours.text));
        bounds
    }
}
