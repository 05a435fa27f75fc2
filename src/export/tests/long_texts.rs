//! Tests that long comments, titles and names are exported whole, and stay on the page.
//!
//! The bounds of each line come from the SVG renderer, and not from the code that broke the text into lines.

use resvg::usvg::{Group, Node, Rect};

use super::{game_document, render, render_html};
use crate::diagram::{Diagram, Svg};
use crate::exhibits::Presentation;
use crate::export::Document;
use crate::export::animation::Storyboard;
use crate::export::formats::{parse_svg, svg_to_png};
use crate::export::handout::handout_passages;
use crate::export::page_layout::lay_out_pages;
use crate::fixtures::read_game;
use crate::notation::NotationStyle;
use crate::rules::{Game, Player};

/// Returns `word0 word1 word2 …` in about `length` characters. No two words are alike, so a lost line shows.
fn numbered_words(length: usize) -> String {
    let word_count = length / "word123 ".len();
    (0..word_count).map(|number| format!("word{number} ")).collect()
}

/// Returns texts that are hard to break into lines, each of about `length` characters.
fn hard_texts(length: usize) -> Vec<String> {
    let repeated = |pattern: &str| pattern.repeat(length / pattern.chars().count());
    vec![
        numbered_words(length),
        // The widest Latin letters, as words and as one endless word.
        repeated("WWW MOW@M "),
        repeated("W"),
        // Other scripts, and symbols.
        repeated("ЖЩШЮ "),
        repeated("白の勝ち。Wins, "),
        repeated("♕♘ ∑ mow "),
    ]
}

/// Returns a game of one move with this comment, and with the cursor after the move.
fn game_with_comment(comment: &str) -> Game {
    let mut game = read_game(&format!("[Variant \"chess\"]\n1. e4 {{{comment}}} *"));
    let last_node = game.main_line().last().unwrap();
    game.go_to(last_node);
    game
}

/// Returns the diagram at the game's cursor, with its caption.
fn diagram(game: &Game) -> Svg {
    Diagram::from_game(game).to_svg(Player::White, NotationStyle::default(), None)
}

/// Returns the pages of the game's handout.
fn handout_pages(game: &Game) -> Vec<Svg> {
    let presentation = Presentation::from_game(game);
    lay_out_pages(&handout_passages(&presentation))
}

/// Returns the frames of the game's animation.
fn animation_frames(game: &Game) -> Vec<Svg> {
    let storyboard = Storyboard::new(&Presentation::from_game(game));
    storyboard.frames.iter().map(|frame| storyboard.draw(frame)).collect()
}

/// A line of text as the renderer has set it.
struct RenderedLine {
    text: String,
    /// Where the line lies on its page.
    bounds: Rect,
}

/// Returns every line of text on a page, in the order in which they are drawn.
fn rendered_lines(page: &Svg) -> Vec<RenderedLine> {
    let tree = parse_svg(page).unwrap();
    let mut lines = Vec::new();
    collect_lines(tree.root(), &mut lines);
    lines
}

/// Appends the lines of text in `group`, and in the groups within it, to `lines`.
fn collect_lines(group: &Group, lines: &mut Vec<RenderedLine>) {
    for node in group.children() {
        match node {
            Node::Group(inner_group) => collect_lines(inner_group, lines),
            Node::Text(text_node) => lines.push(RenderedLine {
                text: text_node.chunks().iter().map(|chunk| chunk.text()).collect(),
                bounds: text_node.abs_bounding_box(),
            }),
            _ => {}
        }
    }
}

/// Returns a text without its white space, so that it does not matter where its lines were broken.
fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

/// Asserts that no line leaves its page, and that the pages show all of `expected_text`, in order.
/// Other lines, such as coordinates and page numbers, may come between its parts.
fn assert_shows_whole(pages: &[Svg], expected_text: &str) {
    let expected_text = without_spaces(expected_text);
    let mut still_missing = expected_text.as_str();

    for page in pages {
        for RenderedLine { text, bounds } in rendered_lines(page) {
            let is_on_page = bounds.left() >= 0.0
                && bounds.right() <= page.size.x
                && bounds.top() >= 0.0
                && bounds.bottom() <= page.size.y;
            assert!(is_on_page, "{text}: {bounds:?} on {}", page.size);

            if let Some(rest) = still_missing.strip_prefix(&without_spaces(&text)) {
                still_missing = rest;
            }
        }
    }
    assert_eq!(still_missing, "");
}

/// Asserts that a diagram, a handout and an animation each show the whole of a move's comment.
fn assert_every_format_shows_whole(comment: &str) {
    let game = game_with_comment(comment);
    assert_shows_whole(&[diagram(&game)], comment);
    assert_shows_whole(&handout_pages(&game), comment);
    assert_shows_whole(&animation_frames(&game), comment);
}

#[test]
fn a_comment_of_3000_characters_is_whole_in_every_format() {
    assert_every_format_shows_whole(&numbered_words(3000));
}

#[test]
fn wide_letters_long_words_and_other_scripts_stay_on_the_page() {
    for comment in hard_texts(300) {
        assert_every_format_shows_whole(&comment);
    }
}

#[test]
fn a_handout_fills_its_lines_and_keeps_its_margins() {
    // A4 is 595 points wide, and a handout has margins of 54. A full line ends within a word of the margin.
    let right_margin = 595.0 - 54.0;
    let end_of_full_line = 490.0..=right_margin;

    let wide_words = "WWW ".repeat(100);
    let narrow_words = "ill ".repeat(200);
    for comment in [wide_words, narrow_words] {
        let pages = handout_pages(&game_with_comment(&comment));
        let lines = rendered_lines(&pages[0]);
        let right_edge = lines.iter().map(|line| line.bounds.right()).fold(0.0, f32::max);
        assert!(end_of_full_line.contains(&right_edge), "{right_edge}");
    }
}

#[test]
fn long_titles_and_names_are_whole() {
    let title = "WORLD CHAMPIONSHIP ".repeat(12);
    let name = "Wolfeschlegelsteinhausenbergerdorff".repeat(8);
    let game = read_game(&format!("[Variant \"chess\"]\n[Event \"{title}\"]\n[White \"{name}\"]\n1. e4 *"));

    let pages = handout_pages(&game);
    assert_shows_whole(&pages, &title);
    assert_shows_whole(&pages, &name);
    assert_shows_whole(&[diagram(&game)], &name);
}

#[test]
fn a_comment_flows_over_pages() {
    let comment: String = (0..150).map(|number| format!("Point {number}.\n")).collect();
    let game = game_with_comment(&comment);

    for pages in [handout_pages(&game), diagram(&game).pages()] {
        assert!(pages.len() > 2);
        assert_shows_whole(&pages, &comment);
    }

    // A PDF file gives the number of its pages after `/Count`.
    let page_count = diagram(&game).pages().len();
    let file = render(&Document::Picture(diagram(&game), String::new()), "pdf");
    assert!(String::from_utf8_lossy(&file).contains(&format!("/Count {page_count}")));
}

#[test]
fn paragraphs_start_lines_and_a_blank_line_stays() {
    let game = game_with_comment("First.\nSecond.\n\nThird.");
    let last_handout_page = handout_pages(&game).pop().unwrap();
    let last_frame = animation_frames(&game).pop().unwrap();

    for page in [diagram(&game), last_handout_page, last_frame] {
        let lines = rendered_lines(&page);
        let top_of = |text: &str| lines.iter().find(|line| line.text == text).expect(text).bounds.top();

        let line_height = top_of("Second.") - top_of("First.");
        assert!(line_height > 10.0);

        let distance_across_blank_line = top_of("Third.") - top_of("Second.");
        assert!((distance_across_blank_line - 2.0 * line_height).abs() < 0.1);
    }

    let web_page = render_html(&game_document(&game));
    assert!(web_page.contains("First.<br>Second.<br><br>Third."));
}

#[test]
fn a_long_comment_takes_more_frames_and_no_larger_ones() {
    let frames_for_12_lines = animation_frames(&game_with_comment(&"A line.\n".repeat(12)));
    let frames_for_120_lines = animation_frames(&game_with_comment(&"A line.\n".repeat(120)));

    // The start takes one frame. The move takes a line above its comment, and a frame holds ten lines.
    assert_eq!(frames_for_12_lines.len(), 1 + 2);
    assert_eq!(frames_for_120_lines.len(), 1 + 13);

    let greatest_height = |frames: &[Svg]| frames.iter().map(|frame| frame.size.y).fold(0.0, f32::max);
    assert_eq!(greatest_height(&frames_for_120_lines), greatest_height(&frames_for_12_lines));
}

#[test]
fn a_png_that_could_not_be_read_is_refused() {
    let very_tall_diagram = diagram(&game_with_comment(&"A line.\n".repeat(3000)));
    let error = svg_to_png(&very_tall_diagram).unwrap_err();
    assert!(error.contains("as PDF or SVG"));
}
