//! Long comments, titles and names reach the paper whole. The renderer itself says where each line ends.

use resvg::usvg::{Group, Node};

use super::{bytes, tour_of};
use crate::diagram::{Diagram, Svg};
use crate::exhibits::Presentation;
use crate::export::animation::Storyboard;
use crate::export::{Document, formats, handout, sheets};
use crate::fixtures::read_game;
use crate::notation::Style;
use crate::rules::{Game, Player};

/// Texts that are hard to set, each of about `length` characters.
fn hard_texts(length: usize) -> Vec<String> {
    let numbered: String = (0..length / 8).map(|number| format!("word{number} ")).collect();
    let repeated = |piece: &str| piece.repeat(length / piece.chars().count());
    vec![
        numbered,
        repeated("WWW MOW@M "),
        repeated("W"),
        repeated("ЖЩШЮ "),
        repeated("白の勝ち。Wins, "),
        repeated("♕♘ ∑ mow "),
    ]
}

fn commented(comment: &str) -> Game {
    let mut game = read_game(&format!("[Variant \"chess\"]\n1. e4 {{{comment}}} *"));
    game.go_to(game.main_line().last().unwrap());
    game
}

fn diagram(game: &Game) -> Svg {
    Diagram::of(game).svg(Player::White, Style::default(), None)
}

fn handout_pages(game: &Game) -> Vec<Svg> {
    sheets::pages(&handout::of_tour(&Presentation::from_game(game)))
}

fn frames(game: &Game) -> Vec<Svg> {
    let storyboard = Storyboard::of(&Presentation::from_game(game));
    storyboard.frames.iter().map(|frame| storyboard.drawing(frame)).collect()
}

struct SetLine {
    text: String,
    bounds: resvg::usvg::Rect,
}

fn collect_lines(group: &Group, lines: &mut Vec<SetLine>) {
    for node in group.children() {
        match node {
            Node::Group(inner) => collect_lines(inner, lines),
            Node::Text(text) => lines.push(SetLine {
                text: text.chunks().iter().map(|chunk| chunk.text()).collect(),
                bounds: text.abs_bounding_box(),
            }),
            _ => {}
        }
    }
}

fn set_lines(page: &Svg) -> Vec<SetLine> {
    let mut lines = Vec::new();
    collect_lines(formats::tree(page).unwrap().root(), &mut lines);
    lines
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

/// Asserts that no line leaves its page, and that the lines which are parts of `text` add up to all of it.
fn assert_holds(pages: &[Svg], text: &str) {
    let wanted = without_spaces(text);
    let mut rest = wanted.as_str();
    for page in pages {
        for SetLine { text, bounds } in set_lines(page) {
            let is_on_page = bounds.left() >= 0.0
                && bounds.right() <= page.size.x
                && bounds.top() >= 0.0
                && bounds.bottom() <= page.size.y;
            assert!(is_on_page, "{text}: {bounds:?} on {}", page.size);
            rest = rest.strip_prefix(&without_spaces(&text)).unwrap_or(rest);
        }
    }
    assert_eq!(rest, "");
}

#[test]
fn a_comment_of_3000_characters_is_whole_in_every_format() {
    let comment = &hard_texts(3000)[0];
    let game = commented(comment);
    for pages in [vec![diagram(&game)], handout_pages(&game), frames(&game)] {
        assert_holds(&pages, comment);
    }
}

#[test]
fn wide_letters_long_words_and_other_scripts_stay_on_the_page() {
    for comment in hard_texts(300) {
        let game = commented(&comment);
        for pages in [vec![diagram(&game)], handout_pages(&game), frames(&game)] {
            assert_holds(&pages, &comment);
        }
    }
}

#[test]
fn a_handout_fills_its_lines_and_keeps_its_margins() {
    for comment in ["WWW ".repeat(100), "ill ".repeat(200)] {
        let pages = handout_pages(&commented(&comment));
        let right_edge = set_lines(&pages[0]).iter().map(|line| line.bounds.right()).fold(0.0, f32::max);
        assert!((490.0..=595.0 - 54.0).contains(&right_edge), "{right_edge}");
    }
}

#[test]
fn long_titles_and_names_are_whole() {
    let title = "WORLD CHAMPIONSHIP ".repeat(12);
    let name = "Wolfeschlegelsteinhausenbergerdorff".repeat(8);
    let game = read_game(&format!("[Variant \"chess\"]\n[Event \"{title}\"]\n[White \"{name}\"]\n1. e4 *"));
    let pages = handout_pages(&game);
    assert_holds(&pages, &title);
    assert_holds(&pages, &name);
    assert_holds(&[diagram(&game)], &name);
}

#[test]
fn a_comment_flows_over_pages() {
    let comment: String = (0..150).map(|number| format!("Point {number}.\n")).collect();
    let game = commented(&comment);
    for pages in [handout_pages(&game), diagram(&game).pages()] {
        assert!(pages.len() > 2);
        assert_holds(&pages, &comment);
    }
    let file = bytes(&Document::Picture(diagram(&game), String::new()), "pdf");
    let count = format!("/Count {}", diagram(&game).pages().len());
    assert!(String::from_utf8_lossy(&file).contains(&count));
}

#[test]
fn paragraphs_start_lines_and_a_blank_line_stays() {
    let game = commented("First.\nSecond.\n\nThird.");
    for page in [diagram(&game), handout_pages(&game).pop().unwrap(), frames(&game).pop().unwrap()] {
        let lines = set_lines(&page);
        let top = |text: &str| lines.iter().find(|line| line.text == text).expect(text).bounds.top();
        let one_line = top("Second.") - top("First.");
        assert!(one_line > 10.0 && (top("Third.") - top("Second.") - 2.0 * one_line).abs() < 0.1);
    }
    let page = String::from_utf8(bytes(&tour_of(&game), "html")).unwrap();
    assert!(page.contains("First.<br>Second.<br><br>Third."));
}

#[test]
fn a_long_comment_takes_more_frames_and_no_larger_ones() {
    let sizes = [12, 120].map(|lines| {
        let frames = frames(&commented(&"A line.\n".repeat(lines)));
        (frames.len(), frames.iter().map(|frame| frame.size.y).fold(0.0, f32::max))
    });
    // The start, and then the move and its comment at ten lines a frame.
    assert_eq!(sizes, [(1 + 2, sizes[0].1), (1 + 13, sizes[0].1)]);
}

#[test]
fn a_png_that_could_not_be_read_is_refused() {
    let endless = diagram(&commented(&"A line.\n".repeat(3000)));
    assert!(formats::png(&endless).unwrap_err().contains("as PDF or SVG"));
}
